package input_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/internal/fixtures"
	"github.com/pycparse/pycparse/parser/input"
)

func TestPathsIntoAnArchive(t *testing.T) {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	member, err := w.Create("shop/license.pyc")
	if err == nil {
		_, err = member.Write(fixtures.Read("3.13", "hello"))
	}
	path := filepath.Join(t.TempDir(), "app")
	if err := errors.Join(err, w.Close(), os.WriteFile(path, data.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
	for inside, want := range map[string]string{
		"": "", "/": "", "/shop": "", "/shop/license.pyc": "",
		"/shop/licence.pyc": `did you mean "shop/license.pyc"?`,
		"/shop.license":     `did you mean "shop/license.pyc"?`,
		"/other":            "pycparse info lists what is",
	} {
		found := slices.Collect(input.Find(path + inside))
		if len(found) != 1 || (found[0].Err == nil) != (want == "") || want != "" && !strings.Contains(found[0].Err.Error(), want) {
			t.Errorf("%q: found %v, want the error %q", inside, found, want)
		}
	}
}
