package versions

// Guarded returns the argument that a yield, or the RESUME after it, must have
// inside a try block. From 3.12 one of them can say that there is none, and
// closing the generator there then runs no handler.
func (r *Release) Guarded(op *Opcode, arg uint32) uint32 {
	switch e := r.era; {
	case op.Meaning == Resume && e.from(3, 15):
		return arg &^ 8
	case op.Meaning == Resume && e.from(3, 13):
		return arg &^ 4
	case op.Meaning == Yield && op.HasArg && arg == 1 && !e.from(3, 13): // it counts the handlers
		return 2
	}
	return arg
}
