package archive

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
)

// ReplaceInZip returns a zip file in which the members named in contents have new ones. All else is kept: order,
// times, comments, and the first line of a zipapp. A wheel's RECORD gets the new hashes.
func ReplaceInZip(data []byte, contents map[string][]byte) ([]byte, error) {
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if r == nil {
		return nil, err
	}
	prefix, _, _ := bytes.Cut(data, []byte(zipMagic))
	out := bytes.NewBuffer(bytes.Clone(prefix))
	w := zip.NewWriter(out)
	w.SetOffset(int64(len(prefix)))
	for _, f := range r.File {
		if err := replaceMember(w, f, contents); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	if err := w.SetComment(r.Comment); err != nil {
		return nil, err
	}
	err = w.Close()
	return out.Bytes(), err
}

func replaceMember(w *zip.Writer, f *zip.File, contents map[string][]byte) (err error) {
	data, replaced := contents[slashed(f.Name)]
	if strings.HasSuffix(f.Name, ".dist-info/RECORD") {
		data, err = updatedRecord(f, contents)
	} else if !replaced {
		return w.Copy(f)
	}
	if err != nil {
		return err
	}
	header := f.FileHeader
	header.Extra = nil // sizes and times, which the writer adds again
	member, err := w.CreateHeader(&header)
	if err == nil {
		_, err = member.Write(data)
	}
	return err
}

// updatedRecord rewrites the rows "name,hash,size" with which installers check a wheel's files.
func updatedRecord(f *zip.File, contents map[string][]byte) ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	rows, err := csv.NewReader(r).ReadAll()
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if data, ok := contents[row[0]]; ok && len(row) == 3 && row[1] != "" {
			sum := sha256.Sum256(data)
			row[1], row[2] = "sha256="+base64.RawURLEncoding.EncodeToString(sum[:]), strconv.Itoa(len(data))
		}
	}
	var record bytes.Buffer
	err = csv.NewWriter(&record).WriteAll(rows)
	return record.Bytes(), err
}
