// An island grammar for C: just enough to follow what marshal.c writes.
//
// Statements have structure. Expressions are flat but for calls and brackets, and
// declarations pass as expressions, so no type needs to be known and no header read.
// Directives are on the hidden channel, where tools/regen finds the macros.
grammar C;

block : '{' statement* '}' ;

statement
    : block                                           # Compound
    | 'if' group statement ('else' statement)?        # If
    | ('while' | 'for') group statement               # Loop
    | 'do' statement 'while' group ';'?               # Do
    | 'goto' NAME ';'                                 # Goto
    | 'return' term* ';'                              # Return
    | jump=('break' | 'continue') ';'                 # Leave
    | NAME ':'                                        # Label
    | term* ';'                                       # Simple
    ;

group : '(' (term | ';')* ')' ;

term : group | NAME | NUMBER | CHARACTER | STRING | OPERATOR | ':' ;

// No rule takes these, so a function that has one is refused.
UNSUPPORTED : 'switch' | 'case' | 'default' ;

NAME      : [a-zA-Z_] [a-zA-Z_0-9]* ;
NUMBER    : [0-9] [a-zA-Z_0-9.]* ;
CHARACTER : '\'' (ESCAPE | ~['\\\n])+ '\'' ;
STRING    : '"' (ESCAPE | ~["\\\n])* '"' ;
DIRECTIVE : '#' (ESCAPE | COMMENT | ~[\n])* -> channel(HIDDEN) ;
SPACE     : ([ \t\f\r\n]+ | '\\' '\r'? '\n' | COMMENT | '//' ~[\n]*) -> skip ;
OPERATOR  : '->' | '&&' | '||' | '>>' | '<<' | [-+*/%&|^<>=!] '=' | . ;

fragment ESCAPE  : '\\' '\r'? . ;
fragment COMMENT : '/*' (~'*' | '*'+ ~[*/])* '*'+ '/' ;
