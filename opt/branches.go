package opt

import "github.com/pycparse/pycparse/versions"

// resolveBranches replaces each test of a constant with the way that it goes.
// The other way is left for [removeUnreachable].
//
//	if 0: print(x)   →   nothing
func resolveBranches(u *unit) (changes int) {
	a := u.analysis()
	for _, b := range u.Blocks {
		notes := a.notes[b.Index]
		if len(notes) == 0 {
			continue
		}
		test := b.Last()
		taken, decided := outcome(test, notes[len(notes)-1].operand)
		if !decided {
			continue
		}
		changes++
		if marker := &u.Blocks[b.Index+1].Nodes[0]; is(marker, versions.NotTaken) {
			u.erase(marker)
		}
		jump := placed(u.jump(b, test.Target), test)
		jump.Offset = test.Target.Nodes[0].Offset // Only there has the original popped the value.
		if taken && keepsTested(test) {
			replace(test, jump)
			continue
		}
		replace(test, u.instruction(versions.Pop, 0))
		if taken {
			b.Nodes = append(b.Nodes, jump)
		}
	}
	return changes
}
