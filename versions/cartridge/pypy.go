package cartridge

import (
	"errors"

	"github.com/pycparse/pycparse/versions"
)

func (t *tree) pypyCode() string { return t.text("pypy/interpreter/pycode.py") }

func (t *tree) pypyVersion(facts *versions.Facts) error {
	const triple = `_VERSION\s*=\s*\((\d+), (\d+), (\d+)`
	module := t.text("pypy/module/sys/version.py")
	python, own := find(`(?m)^CPYTHON`+triple, module), find(`(?m)^PYPY`+triple, module)
	if python == nil || own == nil {
		return errors.New("no version in pypy/module/sys/version.py")
	}
	facts.Major, facts.Minor, facts.Source = number(python[0]), number(python[1]), own[0]+"."+own[1]+"."+own[2]
	return nil
}

func (t *tree) pypyMagic(facts *versions.Facts) error {
	match := find(`(?m)^(?:pypy_incremental_magic|default_magic) = \(?`+literal+`(?: \+ (\d+))?`, t.pypyCode())
	if match == nil {
		return errors.New("no magic number in pypy/interpreter/pycode.py")
	}
	facts.Magic = versions.MagicOf(uint16(number(match[0]) + number(match[1])))
	return nil
}

// pypyOpcodes reads the opcode module, from which PyPy's interpreter is built.
func (t *tree) pypyOpcodes(facts *versions.Facts) error {
	module := t.text("lib-python/3/opcode.py", "lib-python/2.7/opcode.py")
	for _, m := range findAll(`(?m)^\w+_op\('([\w+]+)',\s*(\d+)`, module) {
		facts.Opcodes = append(facts.Opcodes, versions.OpcodeFact{Number: uint8(number(m[2])), Name: m[1]})
	}
	threshold := find(`(?m)^HAVE_ARGUMENT = (\d+)`, module)
	if len(facts.Opcodes) == 0 || threshold == nil {
		return errors.New("no opcodes in lib-python/3/opcode.py or lib-python/2.7/opcode.py")
	}
	facts.HaveArgument = number(threshold[0])
	return sortOpcodes(facts.Opcodes)
}
