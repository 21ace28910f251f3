package versions

// Operator is a unary, binary or comparison operator, whichever opcode applies it.
type Operator uint8

// The operators. The first thirteen binary ones are in the order of BINARY_OP's argument.
const (
	NoOperator Operator = iota

	Add
	And
	FloorDivide
	LeftShift
	MatrixMultiply
	Multiply
	Remainder
	Or
	Power
	RightShift
	Subtract
	TrueDivide
	Xor
	ClassicDivide // Python 2's /, which floors integers
	Subscript

	Less
	LessEqual
	Equal
	NotEqual
	Greater
	GreaterEqual
	In
	NotIn
	Is
	IsNot
	ExceptionMatch

	Positive
	Negative
	Not
	Invert
	Repr // Python 2's backquotes

	// InPlace is added to a binary operator to make its augmented assignment.
	InPlace Operator = 1 << 7
)

// Plain returns the operator without [InPlace].
func (o Operator) Plain() Operator { return o &^ InPlace }

// IsInPlace reports whether the operator is an augmented assignment.
func (o Operator) IsInPlace() bool { return o&InPlace != 0 }

var operatorSymbols = [...]string{
	Add: "+", And: "&", FloorDivide: "//", LeftShift: "<<", MatrixMultiply: "@", Multiply: "*",
	Remainder: "%", Or: "|", Power: "**", RightShift: ">>", Subtract: "-", TrueDivide: "/", Xor: "^",
	ClassicDivide: "/", Subscript: "[]",
	Less: "<", LessEqual: "<=", Equal: "==", NotEqual: "!=", Greater: ">", GreaterEqual: ">=",
	In: "in", NotIn: "not in", Is: "is", IsNot: "is not", ExceptionMatch: "exception match",
	Positive: "+", Negative: "-", Not: "not", Invert: "~", Repr: "`",
}

// String returns the operator as Python spells it.
func (o Operator) String() string {
	if o.IsInPlace() {
		return operatorSymbols[o.Plain()] + "="
	}
	return operatorSymbols[o]
}
