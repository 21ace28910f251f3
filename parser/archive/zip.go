package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
)

const zipMagic = "PK\x03\x04"

var errNoZipDirectory = errors.New("no directory at its end; it may be cut off")

func openZip(file *io.SectionReader, b *budget) (*Archive, error) {
	r, err := zip.NewReader(file, file.Size())
	switch {
	case errors.Is(err, zip.ErrFormat):
		return nil, fmt.Errorf("offset %d: damaged %s: %w", file.Size(), Zip, errNoZipDirectory)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, fmt.Errorf("damaged %s: %w", Zip, err)
	}
	a := &Archive{Format: Zip}
	for _, f := range r.File {
		if !f.Mode().IsRegular() {
			continue
		}
		if err := b.charge(max(f.UncompressedSize64, f.CompressedSize64)); err != nil {
			return nil, err
		}
		a.Members = append(a.Members, &Member{
			Name:       slashed(f.Name),
			Executable: f.Mode()&0o100 != 0,
			size:       int64(f.UncompressedSize64),
			open:       func() (io.ReadCloser, error) { return openZipMember(f) },
			budget:     b,
		})
	}
	return a, nil
}

func openZipMember(f *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if f.Flags&encrypted != 0 {
		return nil, errors.New("member is encrypted")
	}
	r, err := f.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("member is compressed by method %d, which Python cannot import from either", f.Method)
	}
	return r, err
}
