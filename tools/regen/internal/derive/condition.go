package derive

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/pycparse/pycparse/tools/regen/internal/csource"
)

// test returns the paths on which a condition holds, and those on which it does not.
func (in *interpreter) test(e csource.Expr, line int, p path) (yes, no []path) {
	if len(e) == 1 && e[0].Word == "" {
		return in.test(e[0].Group, line, p)
	}
	if operands := e.Split("||"); len(operands) > 1 {
		return in.shortCircuit(operands, line, p, false)
	}
	if operands := e.Split("&&"); len(operands) > 1 {
		no, yes = in.shortCircuit(operands, line, p, true)
		return yes, no
	}
	if len(e) > 1 && e[0].Word == "!" {
		no, yes = in.test(e[1:], line, p)
		return yes, no
	}
	if name, args, ok := e.Call(); ok && in.takesStream(args) {
		return in.testResult(in.call(name, args, line, p), line)
	}
	in.requirePure(e, line)
	if holds, known := in.decide(e, line); known && holds {
		return []path{p}, nil
	} else if known {
		return nil, []path{p}
	}
	taken := p
	taken.unicode = p.unicode || strings.HasPrefix(e.String(), "PyUnicode_Check")
	return []path{taken}, []path{p}
}

// shortCircuit tests operands for as long as they come out as proceed. It returns
// the paths that left early, and those that passed them all.
func (in *interpreter) shortCircuit(operands []csource.Expr, line int, p path, proceed bool) (left, passed []path) {
	passed = []path{p}
	for _, operand := range operands {
		var next []path
		for _, p := range passed {
			on, off := in.test(operand, line, p)
			if !proceed {
				on, off = off, on
			}
			next, left = append(next, on...), append(left, off...)
		}
		passed = next
	}
	return left, passed
}

func (in *interpreter) testResult(paths []path, line int) (yes, no []path) {
	for _, p := range paths {
		n, err := strconv.Atoi(p.result)
		if err != nil {
			in.refuse(line, "cannot tell whether the result %q is true", p.result)
		}
		if p.result = ""; n != 0 {
			yes = append(yes, p)
		} else {
			no = append(no, p)
		}
	}
	return yes, no
}

// decide settles a test of the stream's own state.
func (in *interpreter) decide(e csource.Expr, line int) (holds, known bool) {
	if last, ok := in.switches[in.member(e)]; ok {
		return in.version > last, true
	}
	if len(e) == 5 {
		operator, operand := e[3].Word, e[4].Word
		n, err := strconv.Atoi(cmp.Or(in.file.Constants[operand], operand))
		switch member := in.member(e[:3]); {
		case err == nil && member == "version":
			return in.compare(in.version, operator, n, line), true
		case err == nil && member == "error":
			return in.compare(0, operator, n, line), true
		}
	}
	if strings.Contains(e.String(), "->version") {
		in.refuse(line, "cannot tell which protocols pass %s", e)
	}
	return false, false
}

func (in *interpreter) compare(a int, operator string, b, line int) bool {
	holds, ok := map[string]bool{"<": a < b, "<=": a <= b, "==": a == b, "!=": a != b, ">=": a >= b, ">": a > b}[operator]
	if !ok {
		in.refuse(line, "%s is not a comparison", operator)
	}
	return holds
}
