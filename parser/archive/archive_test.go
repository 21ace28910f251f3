package archive

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"crypto/aes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
	"github.com/pycparse/pycparse/versions"
)

// bareCode starts as a marshalled module does, which is all that an archive cares about.
const bareCode = "\xe3\x00\x00\x00\x00..."

type file struct {
	name, contents string
	kind           byte
}

func deflated(s string) []byte {
	var b bytes.Buffer
	w, _ := zlib.NewWriterLevel(&b, zlib.BestSpeed)
	_, _ = io.WriteString(w, s)
	_ = w.Close()
	return b.Bytes()
}

func makeZip(prefix string, files ...file) string {
	b := bytes.NewBufferString(prefix)
	w := zip.NewWriter(b)
	for _, f := range files {
		member, _ := w.Create(f.name)
		_, _ = io.WriteString(member, f.contents)
	}
	_ = w.Close()
	return b.String()
}

// makePYZ stores equal contents once, as only a hostile file would.
func makePYZ(t testing.TB, release *versions.Release, files ...file) string {
	data := append(release.Magic.Append([]byte(pyzMagic)), 0, 0, 0, 0)
	table, places := &code.List{}, map[string][2]code.Int{}
	for _, f := range files {
		place, ok := places[f.contents]
		if !ok {
			stored := deflated(f.contents)
			place = [2]code.Int{code.Int(len(data)), code.Int(len(stored))}
			places[f.contents], data = place, append(data, stored...)
		}
		table.Items = append(table.Items, code.Tuple{code.Str(f.name), code.Tuple{code.Int(f.kind), place[0], place[1]}})
	}
	binary.BigEndian.PutUint32(data[8:], uint32(len(data)))
	marshalled, err := parser.Marshal(table, release)
	if err != nil {
		t.Fatal(err)
	}
	return string(data) + string(marshalled)
}

func makeProgram(python, nameSize int, trailer string, files ...file) string {
	numbers := func(b []byte, values ...int) []byte {
		for _, v := range values {
			b = binary.BigEndian.AppendUint32(b, uint32(v))
		}
		return b
	}
	var data, table []byte
	for _, f := range files {
		stored := deflated(f.contents)
		table = numbers(table, entryFixedSize+len(f.name)+1, len(data), len(stored), len(f.contents))
		table = append(append(table, 1, f.kind), f.name+"\x00"...)
		data = append(data, stored...)
	}
	cookie := numbers([]byte(cookieMagic), len(data)+len(table)+cookieFixedSize+nameSize, len(data), len(table), python)
	return "\x7fELF launcher " + cookieMagic + " more" + string(slices.Concat(data, table, cookie, make([]byte, nameSize))) + trailer
}

func openString(data string) (*Archive, error) {
	return Open(strings.NewReader(data), int64(len(data)))
}

func readMember(m *Member, w io.Writer) error {
	r, err := m.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	_, err = io.Copy(w, r)
	return err
}

func unpack(data string) (map[string]string, error) {
	a, err := openString(data)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, m := range a.Members {
		var contents strings.Builder
		if err := readMember(m, &contents); err != nil {
			return nil, err
		}
		files[m.Name] = contents.String()
	}
	return files, nil
}

type sample struct {
	data string
	want map[string]string
}

func samples(t testing.TB) map[string]sample {
	modern, old := versions.Must("3.13"), versions.Must("2.7")
	modernPyc := string(modern.Magic.Append(nil)) + strings.Repeat("\x00", 12) + bareCode
	oldPyc := string(old.Magic.Append(nil)) + "\x00\x00\x00\x00" + bareCode
	library := makePYZ(t, modern,
		file{"pkg.util", bareCode, pyzModule}, file{"pkg", bareCode, pyzPackage},
		file{"app", bareCode, pyzModule}, file{"space", "", pyzNamespace})
	inner := makeZip("", file{name: "os.pyc"})
	return map[string]sample{
		"zip":    {makeZip("", file{name: "dir/"}, file{name: `dir\a.pyc`, contents: "a"}), map[string]string{"dir/a.pyc": "a"}},
		"zipapp": {makeZip("#!/usr/bin/env python3\n", file{name: "b", contents: "b"}), map[string]string{"b": "b"}},
		"PYZ":    {library, map[string]string{"app.pyc": modernPyc, "pkg/__init__.pyc": modernPyc, "pkg/util.pyc": modernPyc}},
		"signed program": {
			makeProgram(313, cookieNameSize, strings.Repeat("signature", 20_000)+cookieMagic,
				file{"app", bareCode, kindScript}, file{"v", "", kindOption},
				file{"base_library.zip", inner, 'x'}, file{"PYZ.pyz", library, kindPYZ}),
			map[string]string{
				"app.pyc": modernPyc, "base_library.zip": inner,
				"PYZ.pyz/app.pyc": modernPyc, "pkg/__init__.pyc": modernPyc, "pkg/util.pyc": modernPyc,
			},
		},
		"old program without a PYZ": {
			makeProgram(27, 0, "", file{"a", "class A: pass", kindScript}, file{"b", bareCode, kindScript}, file{"c", oldPyc, kindPackage}),
			map[string]string{"a.py": "class A: pass", "b.pyc": oldPyc, "c/__init__.pyc": oldPyc},
		},
	}
}

func TestMembers(t *testing.T) {
	for name, s := range samples(t) {
		if got, err := unpack(s.data); err != nil || !maps.Equal(got, s.want) {
			t.Errorf("%s: got %q, %v\nwant %q", name, got, err, s.want)
		}
	}
}

func TestCookieIsFoundAtEveryDistanceFromAChunkBoundary(t *testing.T) {
	for trailer := 64<<10 - 100; trailer < 64<<10; trailer++ {
		if _, err := openString(makeProgram(313, cookieNameSize, strings.Repeat(" ", trailer))); err != nil {
			t.Fatalf("trailer of %d bytes: %v", trailer, err)
		}
	}
}

func TestOtherFilesAreNotArchives(t *testing.T) {
	for _, data := range []string{"", "P", "#!/bin/sh\n", "\x7fELF" + cookieMagic + strings.Repeat("\x00", 100)} {
		if _, err := openString(data); !errors.Is(err, ErrNotArchive) {
			t.Errorf("%q: %v", data, err)
		}
	}
}

func TestStatedExpansionIsRefusedUnread(t *testing.T) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for range 3 {
		_, _ = w.CreateRaw(&zip.FileHeader{Name: "big.pyc", Method: zip.Deflate, UncompressedSize64: 100 << 20})
	}
	_ = w.Close()
	if _, err := openString(b.String()); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestUnstatedExpansionIsStopped(t *testing.T) {
	bomb := file{"m", strings.Repeat("\x00", 1<<20), pyzModule}
	data := makePYZ(t, versions.Must("3.13"), bomb, bomb, bomb)
	a, err := open(io.NewSectionReader(strings.NewReader(data), 0, int64(len(data))), &budget{limit: 5 << 19})
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range []int{0, 0, 0, 1} { // reading a member again costs nothing
		if err := readMember(a.Members[i], io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	if err := readMember(a.Members[2], io.Discard); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestMemberMustHaveItsStatedSize(t *testing.T) {
	program := makeProgram(313, cookieNameSize, "", file{"data", strings.Repeat("x", 0x7777), 'x'})
	for _, size := range []string{"\x00\x00\x00\x01", "\x00\x00\x77\x78"} {
		if _, err := unpack(strings.Replace(program, "\x00\x00\x77\x77", size, 1)); err == nil || !strings.Contains(err.Error(), "stated size") {
			t.Errorf("got %v", err)
		}
	}
}

func TestReplaceInZipUpdatesTheRecord(t *testing.T) {
	const shebang, record = "#!/usr/bin/python3\n", "p-1.dist-info/RECORD"
	old := makeZip(shebang, file{name: "a.pyc", contents: "old"}, file{name: "b.py", contents: "kept"},
		file{name: record, contents: "a.pyc,sha256=old,3\nb.py,sha256=kept,4\n" + record + ",,\n"})
	changed, err := ReplaceInZip([]byte(old), map[string][]byte{"a.pyc": {}})
	if err != nil || !bytes.HasPrefix(changed, []byte(shebang+zipMagic)) {
		t.Fatalf("got %.30q, %v", changed, err)
	}
	want := map[string]string{
		"a.pyc": "", "b.py": "kept",
		record: "a.pyc,sha256=47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU,0\nb.py,sha256=kept,4\n" + record + ",,\n",
	}
	if got, err := unpack(string(changed)); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestDecryption(t *testing.T) {
	release := versions.Must("3.8")
	pyc, _ := (&parser.File{Code: &code.Code{Release: release, Consts: []code.Value{code.Str("secret"), code.None}}}).Bytes()
	// From openssl enc -aes-128-ctr and -aes-128-cfb8, of zlib.compress(b"module") with the key "0000000000secret".
	for _, encrypted := range []string{"44d2ae9b05d6addc16661a2dd498", "44a0531d599318c443c5de73531c"} {
		stored, _ := hex.AppendDecode([]byte("0123456789abcdef"), []byte(encrypted))
		r, err := decrypt(readKey(pyc), stored)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(r); err != nil || string(got) != "module" {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

// Under some vectors, the wrong mode yields a zlib header and a byte or two.
func TestDecryptionUnderAnyVector(t *testing.T) {
	key, _ := aes.NewCipher([]byte("0000000000secret"))
	module := strings.Repeat("a module ", 20)
	var deflated bytes.Buffer
	w := zlib.NewWriter(&deflated)
	if _, err := io.WriteString(w, module); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	for vector := range 50_000 {
		stored := fmt.Appendf(nil, "%016d", vector)
		var pad [aes.BlockSize]byte
		for i, b := range deflated.Bytes() {
			key.Encrypt(pad[:], stored[i:])
			stored = append(stored, b^pad[0])
		}
		if noise := counterMode(key, stored); (int(noise[0])<<8|int(noise[1]))%31 != 0 {
			continue // no zlib header
		}
		r, err := decrypt(key, stored)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(r); err != nil || string(got) != module {
			t.Fatalf("vector %d: got %q, %v", vector, got, err)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(strings.ReplaceAll(s.data, "signature", ""))
	}
	f.Fuzz(func(t *testing.T, data string) {
		files, _ := unpack(data)
		total := 0
		for _, contents := range files {
			total += len(contents)
		}
		if int64(total) > MaxExpansion(int64(len(data))) {
			t.Errorf("expanded to %d bytes", total)
		}
	})
}
