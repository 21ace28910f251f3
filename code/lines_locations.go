package code

// This file has the location table of PEP 657. An entry starts with a byte
// 1FFFFLLL: its form, and its length in two-byte units, less one. No other byte
// has the top bit set. Varints have six bits a byte, least significant first.

const (
	// Forms 0 to 9 keep the line, and hold a column's high bits.
	formOneLine   = 10 // to 12: a step of 0 to 2 lines, and two columns
	formNoColumns = 13
	formLong      = 14
	formNone      = 15

	entryStart    = 0x80
	entryMaxUnits = 8
	varintMore    = 0x40
	varintBits    = 6
	varintMask    = varintMore - 1
)

func (r *LineReader) nextLocation() bool {
	table := r.table
	if len(table) == 0 || table[0]&entryStart == 0 {
		return r.finish()
	}
	form, size := int32(table[0]>>3&15), 1
	switch {
	case form < formOneLine:
		if size = 2; len(table) < size {
			return r.finish()
		}
		column := form<<3 | int32(table[1]>>4)
		r.Position = Position{r.line, r.line, column, column + int32(table[1]&15)}
	case form < formNoColumns:
		if size = 3; len(table) < size {
			return r.finish()
		}
		r.line += form - formOneLine
		r.Position = Position{r.line, r.line, int32(table[1]), int32(table[2])}
	case form == formNone:
		r.Position = NoPosition
	default:
		var fields [4]uint32
		count := len(fields)
		if form == formNoColumns {
			count = 1
		}
		for i := range count {
			if fields[i], size = locationVarint(table, size); size < 0 {
				return r.finish()
			}
		}
		step := int32(fields[0] >> 1)
		if fields[0]&1 != 0 {
			step = -step
		}
		r.line += step
		r.Position = Position{r.line, r.line + int32(fields[1]), int32(fields[2]) - 1, int32(fields[3]) - 1}
	}
	for _, b := range table[1:size] {
		if b&entryStart != 0 {
			return r.finish()
		}
	}
	r.End += 2 * (int(table[0]&7) + 1)
	r.table = table[size:]
	return true
}

// locationVarint reads the varint at table[at], and returns where it ends, or -1.
func locationVarint(table []byte, at int) (n uint32, end int) {
	for shift := 0; at < len(table) && shift < 32; at, shift = at+1, shift+varintBits {
		n |= uint32(table[at]&varintMask) << shift
		if table[at]&varintMore == 0 {
			return n, at + 1
		}
	}
	return 0, -1
}

func appendLocationVarint(table []byte, n uint32) []byte {
	for ; n > varintMask; n >>= varintBits {
		table = append(table, varintMore|byte(n&varintMask))
	}
	return append(table, byte(n))
}

func appendLocations(table []byte, spans []Span, firstLine int) []byte {
	line := int32(firstLine)
	for _, span := range spans {
		for units := (span.End - span.Start) / 2; units > 0; units -= entryMaxUnits {
			table = appendLocation(table, min(units, entryMaxUnits), span.Position, line)
			if span.Line >= 0 {
				line = span.Line
			}
		}
	}
	return table
}

// appendLocation appends an entry in the shortest form that holds it, as CPython does.
func appendLocation(table []byte, units int, p Position, line int32) []byte {
	start := func(form int32) byte { return entryStart | byte(form)<<3 | byte(units-1) }
	if p.Line < 0 {
		return append(table, start(formNone))
	}
	if p.EndLine < p.Line { // only the line was given
		p = AtLine(int(p.Line))
	}
	step, width := p.Line-line, p.EndColumn-p.Column
	signedStep := uint32(step) << 1
	if step < 0 {
		signedStep = uint32(-step)<<1 | 1
	}
	switch {
	case p.EndLine != p.Line:
	case p.Column < 0 || p.EndColumn < 0:
		return appendLocationVarint(append(table, start(formNoColumns)), signedStep)
	case step == 0 && p.Column < formOneLine<<3 && 0 <= width && width < 16:
		return append(table, start(p.Column>>3), byte(p.Column&7<<4|width))
	case 0 <= step && step < formNoColumns-formOneLine && p.Column < entryStart && p.EndColumn < entryStart:
		return append(table, start(formOneLine+step), byte(p.Column), byte(p.EndColumn))
	}
	table = append(table, start(formLong))
	for _, n := range [...]uint32{signedStep, uint32(p.EndLine - p.Line), uint32(p.Column + 1), uint32(p.EndColumn + 1)} {
		table = appendLocationVarint(table, n)
	}
	return table
}
