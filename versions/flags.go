package versions

// CodeFlagNames returns the name of each bit of co_flags, lowest first and without
// the CO_. A bit that the release does not use has "".
func (r *Release) CodeFlagNames() (names [32]string) {
	e := r.era
	if !e.from(1, 3) {
		return names
	}
	copy(names[:], []string{"OPTIMIZED", "NEWLOCALS", "VARARGS", "VARKEYWORDS"})
	// 3.8 moved the futures up to make room for flags of the compiler.
	futures := when(e.from(3, 8), 17, 13)
	for _, flag := range [...]struct {
		bit     int
		name    string
		present bool
	}{
		{4, "NESTED", e.from(2, 1)},
		{5, "GENERATOR", e.from(2, 2)},
		{6, "NOFREE", e.from(2, 3)},
		{7, "COROUTINE", e.from(3, 5)},
		{8, "ITERABLE_COROUTINE", e.from(3, 5)},
		{9, "ASYNC_GENERATOR", e.from(3, 6)},
		{12, "GENERATOR_ALLOWED", e.from(2, 2) && !e.from(2, 5)},
		{futures, "FUTURE_DIVISION", e.from(2, 2)},
		{futures + 1, "FUTURE_ABSOLUTE_IMPORT", e.from(2, 5)},
		{futures + 2, "FUTURE_WITH_STATEMENT", e.from(2, 5)},
		{futures + 3, "FUTURE_PRINT_FUNCTION", e.from(2, 6)},
		{futures + 4, "FUTURE_UNICODE_LITERALS", e.from(2, 6)},
		{futures + 5, "FUTURE_BARRY_AS_BDFL", e.from(3, 1)},
		{futures + 6, "FUTURE_GENERATOR_STOP", e.from(3, 5)},
		{futures + 7, "FUTURE_ANNOTATIONS", e.from(3, 7)},
		{25, "NO_MONITORING_EVENTS", e.from(3, 13)},
		{26, "HAS_DOCSTRING", r.Has(DocstringFlag)},
		{27, "METHOD", e.from(3, 14)},
	} {
		if flag.present {
			names[flag.bit] = flag.name
		}
	}
	return names
}
