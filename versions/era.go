package versions

// era is a point in the history of the bytecode. Every question about version
// numbers is asked of one, in this package only.
type era struct {
	major, minor int
	// magic orders the changes within a series. It is CPython's number, so for a
	// fork or PyPy it is that of the final release that it follows.
	magic     int
	pypyMagic int // PyPy's own, or 0
}

func (e era) isPyPy() bool { return e.pypyMagic != 0 }

// from reports whether the era is in the given series or a later one.
func (e era) from(major, minor int) bool {
	return e.major > major || e.major == major && e.minor >= minor
}

// since reports whether the era has the change that brought a magic of Python 3,
// or of 2.3 to 2.7. Neither line has the other's magics.
func (e era) since(magic int) bool {
	if magic >= 62011 {
		return e.major == 2 && e.minor >= 3 && e.magic >= magic
	}
	return e.major == 3 && e.magic >= magic
}

func (e era) hasExceptionTable() bool {
	return e.since(3450) || e.from(3, 11) && e.pypyMagic >= pypyExceptionTable
}

func (e era) header() Header {
	switch {
	case e.since(3392):
		return HeaderFlags
	case e.since(3210):
		return HeaderTimeSize
	}
	return HeaderTime
}

func (e era) lines() LineFormat {
	switch {
	case e.isPyPy() && e.from(3, 10):
		return LinesPerUnit
	case e.since(3494):
		return LinesLocations
	case e.since(3431):
		return LinesRanges
	case e.since(3361) && e.pypyMagic != 160:
		return LinesSigned
	case e.from(1, 5):
		return LinesUnsigned
	}
	return LinesInline
}

func (e era) features() Feature {
	table := e.hasExceptionTable()
	var all Feature
	for _, f := range [...]struct {
		feature Feature
		present bool
	}{
		{Wordcode, e.since(3370)},
		{WordJumps, e.since(3435)},
		{InlineCaches, e.since(3481)},
		{ExceptionTable, table},
		{LocalsPlus, e.since(3454)},
		{StackSize, e.from(1, 5)},
		{UnwindingBlocks, !e.since(3400)},
		{HandlerBlocks, e.since(3131) && !table},
		{UncheckedLocals, e.since(3502)},
		{BorrowedLocals, e.since(3621)},
		{BoolJumps, e.since(3557)},
		{UnicodeText, e.since(3061)},
		{LongType, e.major < 3},

		{KeywordOnly, e.since(3030)},
		{PositionalOnly, e.since(3410)},
		{DocstringFlag, e.since(3609)},
		{ParameterKinds, e.from(3, 14)},
		{Columns, e.lines() >= LinesLocations},
		{MergedRows, e.lines() < LinesLocations || e.from(3, 12)},
		{FullSteps, e.isPyPy() || !e.from(2, 5)},
		{NoFreeFlag, e.from(2, 3) && !e.since(3453)},
		{SipHash13, e.since(3462)},
		{BareCells, !e.from(2, 5)},
		{NamedLocals, e.from(1, 3)},
		{QualifiedNames, e.since(3460) || e.from(3, 11) && e.pypyMagic >= pypyQualName},
		{Lnotab, e.lines() == LinesUnsigned || e.lines() == LinesSigned},
	} {
		if f.present {
			all |= f.feature
		}
	}
	return all
}
