package parser

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/internal/output"
	"github.com/pycparse/pycparse/versions"
)

// Bytes returns the file's contents: if it was parsed and not changed, the same bytes.
func (f *File) Bytes() ([]byte, error) { return f.write(false) }

// Canonical is like [File.Bytes], but equal code always gives the same bytes:
// Spelling and Trailing are ignored, and sets are sorted. The header is kept.
func (f *File) Canonical() ([]byte, error) { return f.write(true) }

// WriteFile writes [File.Bytes] to the named file, which appears whole or not at all. The name "-" is standard output.
func (f *File) WriteFile(name string) error {
	data, err := f.Bytes()
	if err != nil {
		return err
	}
	return output.WriteFile(name, data, output.Attributes{})
}

func (f *File) write(canonical bool) ([]byte, error) {
	if f.Code == nil {
		return nil, errors.New("the file has no code object")
	}
	release := cmp.Or(f.Release, f.Code.Release)
	if release == nil {
		return nil, errNoRelease
	}
	d := Data{Release: release, Protocol: release.Protocol(), Value: f.Code, Trailing: f.Trailing, Spelling: f.Spelling}
	return d.append(f.Header.append(d.buffer(), release), canonical)
}

// Marshal returns v as bare marshal data in the release's newest protocol.
func Marshal(v code.Value, release *versions.Release) ([]byte, error) {
	if release == nil {
		return nil, errNoRelease
	}
	return (&Data{Release: release, Protocol: release.Protocol(), Value: v}).Bytes()
}

// Bytes returns the marshal data: if it was parsed and not changed, the same bytes.
func (d *Data) Bytes() ([]byte, error) { return d.append(d.buffer(), false) }

// Canonical is to [Data.Bytes] what [File.Canonical] is to [File.Bytes].
func (d *Data) Canonical() ([]byte, error) { return d.append(d.buffer(), true) }

// buffer has room for the original, its header and the slack that appendInt wants.
func (d *Data) buffer() []byte {
	return make([]byte, 0, max(len(d.Spelling.data)+len(d.Trailing)+64, 512))
}

func (d *Data) append(out []byte, canonical bool) ([]byte, error) {
	if d.Release == nil {
		return nil, errNoRelease
	}
	if newest := d.Release.Protocol(); d.Protocol < 0 || d.Protocol > newest {
		return nil, fmt.Errorf("%v has marshal protocols 0 to %d, not %d", d.Release, newest, d.Protocol)
	}
	if canonical {
		return compose(newEncoder(out, d), d.Value, d.Spelling.targets, true)
	}
	written, ok := replay(out, d)
	if !ok {
		var err error
		if written, err = compose(newEncoder(out, d), d.Value, d.Spelling.targets, false); err != nil {
			return nil, err
		}
	}
	return append(written, d.Trailing...), nil
}
