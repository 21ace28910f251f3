package versions

// Guarded returns the argument that a yield, or the RESUME after it, must have inside a try block. Outside
// one, it may promise that closing the generator need not resume it, which would skip a finally clause.
func (r *Release) Guarded(op *Opcode, arg uint32) uint32 {
	switch e := r.era; {
	case op.Meaning == Resume && e.since(3660):
		return arg &^ 8
	case op.Meaning == Resume && e.since(3564):
		return arg &^ 4
	case op.Meaning == Yield && op.HasArg && arg == 1 && !e.since(3564): // it counts the handlers
		return 2
	}
	return arg
}
