package opt

import "github.com/pycparse/pycparse/versions"

// propagate replaces each read of a variable that can hold only one constant.
//
//	a = 5; b = a + 3   →   a = 5; b = 5 + 3
func propagate(u *unit) (changes int) {
	for n, note := range u.analysis().noted {
		// A copy is how `a = b = 5` and `a or b` read a value a second time.
		if (loadsVariable(n) || is(n, versions.Copy)) && note.pure && u.canLoad(note.result.constant) {
			replace(n, u.load(note.result.constant))
			changes++
		}
	}
	return changes
}
