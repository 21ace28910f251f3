package suggest

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"", "asm", "info", "tree", "versions", "POP_TOP"}
	for word, want := range map[string]string{
		"inof": "info", "sam": "asm", "free": "tree", "vers": "versions", "pop_topp": "POP_TOP", "greet": "", "x": "", "": "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}
