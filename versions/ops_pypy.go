package versions

// pypyOp describes PyPy's own opcodes, and those that work differently there.
func pypyOp(name string, e era) def {
	if !e.pypy {
		return def{}
	}
	switch name {
	case "BUILD_LIST_FROM_ARG":
		return op(Other, 1, 2).arg(ArgNumber)
	}
	return def{}
}
