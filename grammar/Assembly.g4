// The assembly language of `pycparse dis --asm` and `pycparse asm`, format 1.
// docs/assembly.md says what each directive and operand means.
//
// The parser rules are LL(1), and no statement spans lines, so the assembler
// calls `line` once per line and reuses the tree's memory. The lexer rules define
// the tokens: the assembler's scanner is tested against the lexer made from them.
grammar Assembly;

options { superClass = linetree; }

listing     : line (NEWLINE line)* EOF ;

line        : LABEL? (instruction | block | guard | directive)? ;

instruction : NAME (operand (COMMA operand)*)? SPAN? ;              // LOAD_ATTR append, method @4-15

block       : CODE (NAME | STRING) signature? ;                     // .code Shape.area(self)
signature   : LPAREN (parameter (COMMA parameter)*)? RPAREN ;
parameter   : OPERATOR (NAME | STRING)? | NAME | STRING ;           // a, /, *, *args or **kwargs

guard       : TRY NAME RANGE NAME ARROW NAME (COMMA operand)* ;     // .try L1..L2 -> L3, lasti

directive   : DIRECTIVE (operand (COMMA operand)*)? ;               // .line 12

operand     : value SLOT? | SLOT | OPERATOR ;

value       : NUMBER
            | STRING
            | NAME (LPAREN items RPAREN)?                           // None, slice(1, 2, None)
            | LPAREN items RPAREN
            | LBRACKET items RBRACKET
            | LBRACE items RBRACE
            ;
items       : (value (COMMA value?)*)? ;

CODE        options { caseInsensitive = true; } : '.code' ;
TRY         options { caseInsensitive = true; } : '.try' ;
DIRECTIVE   : '.' [a-zA-Z]+ ;

LABEL       : WORD ':' ;
NAME        : WORD ;

// Loose, so that a malformed number is one token with an error of its own.
NUMBER      : '-'? '.'? DIGIT ([eE] [+-] | [0-9a-zA-Z_.])* | '-inf' | '-nan' ;
STRING      : [bBuU]? ('"' (~["\\\r\n] | ESCAPE)* '"' | '\'' (~['\\\r\n] | ESCAPE)* '\'') ;

SLOT        : '$' DIGIT+ ;                                          // a place in a pool, or a raw argument
SPAN        : '@' (DIGIT+ '-' DIGIT+ ('+' DIGIT+)? | '+' DIGIT+) ;  // columns, and further lines

ARROW       : '->' ;
OPERATOR    : ('**' | '//' | '<<' | '>>' | [-+*/%&|^@<>=!]) '='? ;
RANGE       : '..' ;
COMMA       : ',' ;
LPAREN      : '(' ;
RPAREN      : ')' ;
LBRACKET    : '[' ;
RBRACKET    : ']' ;
LBRACE      : '{' ;
RBRACE      : '}' ;

NEWLINE     : '\r' '\n'? | '\n' ;
SPACE       : [ \t\f\u00A0]+ -> skip ;
COMMENT     : '#' ~[\r\n]* -> skip ;
STRAY       : . ;                                                   // no rule takes it

// x, os.path, f.<locals>.<lambda>~2, SLICE+1
fragment WORD   : PART ('.' PART)* ([~+] DIGIT+)? ;
fragment PART   : LETTER (LETTER | DIGIT)* | '<' (LETTER | DIGIT)+ '>' ;
fragment LETTER : [a-zA-Z_\u0080-\u009F\u00A1-\u{10FFFF}] ;
fragment DIGIT  : [0-9] ;
fragment ESCAPE : '\\' ~[\r\n] ;
