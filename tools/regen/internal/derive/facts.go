// Package derive works out a release's marshal format from its marshal.c, and
// turns the formats of all releases into grammars and Go tables.
package derive

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Facts is all that is kept of one release's marshal.c.
type Facts struct {
	Series   string `json:"-"`
	Protocol int    `json:"protocol"`
	// MaxDepth is 0 where the release has no limit.
	MaxDepth int   `json:"maxDepth"`
	RefFlag  byte  `json:"refFlag"`
	Tags     []Tag `json:"tags,omitempty"`
}

// Tag is what the w_ functions write for one TYPE_ code.
type Tag struct {
	Name string `json:"name"`
	Byte byte   `json:"byte"`
	// Protocols are the first and last values of p->version that write it.
	Protocols [2]int `json:"protocols"`
	// Payload lists what follows the tag: intN for an integer of N bytes, bytesN
	// for N bytes, bytes for as many as the integer before says, object, null, and
	// (...)* for a loop. A member of a struct is written name=object.
	Payload string `json:"payload,omitempty"`
	// Flaggable says that the tag is or-ed with the reference flag.
	Flaggable bool `json:"flaggable,omitempty"`
	// Unicode says that the tag is written for a unicode object.
	Unicode bool `json:"unicode,omitempty"`
	// ReadOnly says that only r_object knows the tag, and the rest is from an earlier release.
	ReadOnly bool `json:"readOnly,omitempty"`
	// Writer is the chain of functions that leads to the tag, joined by slashes.
	Writer string `json:"writer"`
}

func (f *Facts) tag(name string) *Tag {
	if i := slices.IndexFunc(f.Tags, func(t Tag) bool { return t.Name == name }); i >= 0 {
		return &f.Tags[i]
	}
	return nil
}

// FactsDir is where facts are committed, one file for each series.
const FactsDir = "grammar/facts"

// Load reads the committed facts, by series.
func Load(root string) (map[string]*Facts, error) {
	paths, err := filepath.Glob(filepath.Join(root, FactsDir, "*.json"))
	if err != nil {
		return nil, err
	}
	all := map[string]*Facts{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		facts := &Facts{Series: strings.TrimSuffix(filepath.Base(path), ".json")}
		if err := json.Unmarshal(text, facts); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all[facts.Series] = facts
	}
	return all, nil
}

// JSON returns the facts with a line for each tag, so that releases diff well.
func (f *Facts) JSON() []byte {
	head := *f
	head.Tags = nil
	lines := make([][]byte, len(f.Tags))
	for i, tag := range f.Tags {
		lines[i], _ = json.Marshal(tag) // plain structs cannot fail
	}
	text, _ := json.Marshal(head)
	return fmt.Appendf(text[:len(text)-1], ",\"tags\":[\n%s\n]}\n", bytes.Join(lines, []byte(",\n")))
}

// CompareSeries orders series such as "3.9" and "3.10".
func CompareSeries(a, b string) int { return slices.Compare(numbers(a), numbers(b)) }

func numbers(series string) []int {
	var major, minor int
	_, _ = fmt.Sscanf(series, "%d.%d", &major, &minor) // what is no series sorts first
	return []int{major, minor}
}
