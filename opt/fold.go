package opt

import (
	"github.com/pycparse/pycparse/versions"
)

// fold replaces each operation on constants with its result.
//
//	b = 5 + 3   →   b = 8
func fold(u *unit) (changes int) {
	// Some reads of constants cannot be replaced alone: half a superinstruction, or a value that may not be copied.
	throughVariables := u.module.runs("propagate")
	a := u.analysis()
	for _, b := range u.Blocks {
		var pure expressions
		for i := range a.notes[b.Index] {
			n, note := &b.Nodes[i], &a.notes[b.Index][i]
			reads := loadsVariable(n) || n.Op.Arg == versions.ArgLocalPair
			pure.add(n, note.pure && (throughVariables || !reads))
			nodes := pure.top()
			if len(nodes) < 2 || nodes[len(nodes)-1] != n || !u.canLoad(note.result.constant) {
				continue
			}
			for _, operand := range nodes[:len(nodes)-1] {
				u.erase(operand)
			}
			replace(n, u.load(note.result.constant))
			n.Offset = nodes[0].Offset
			pure.drop()
			pure.add(n, true)
			changes++
		}
	}
	return changes
}
