// Package suggest finds the word that a mistyped one was meant to be.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that word is a slip, a shortening or a lengthening of,
// in either case, or "". A longer word may have more slips.
func Nearest(word string, names []string) string {
	const longestWord = 100
	if word == "" || len(word) > longestWord {
		return ""
	}
	word = strings.ToLower(word)
	best, fewest := "", min(max(3, len(word)/3+1), len(word))
	for _, name := range names {
		lower := strings.ToLower(name)
		edits := levenshtein.ComputeDistance(word, lower)
		if edits > 1 && !strings.Contains(lower[:min(2, len(lower))], word[:1]) { // People seldom get the start wrong too.
			edits++
		}
		if len(word) > 1 && name != "" && (strings.HasPrefix(lower, word) || strings.HasPrefix(word, lower)) {
			edits = min(edits, 2)
		}
		if edits < fewest {
			best, fewest = name, edits
		}
	}
	return best
}
