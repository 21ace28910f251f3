package archive

import (
	"bytes"
	"compress/zlib"
	"crypto/aes"
	"crypto/cipher"
	"errors"
	"io"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/parser"
)

// Before version 6, PyInstaller's --key encrypted each module of the PYZ with AES, behind its initialization
// vector: in counter mode from version 4, and in 8-bit feedback mode before. The key is a constant in this module.
const keyModule = "pyimod00_crypto_key.pyc"

var errEncrypted = errors.New("module is damaged, or encrypted with a key that is not at hand")

// readKey returns the cipher that the contents of the key module stand for, or nil.
func readKey(pyc []byte) cipher.Block {
	f, err := parser.Parse(pyc)
	if err != nil || len(f.Code.Consts) == 0 {
		return nil
	}
	key := code.TextOf(f.Code.Consts[0])
	digits := strings.TrimPrefix(key, "-")
	if digits == key {
		digits = strings.TrimPrefix(key, "+")
	}
	padded := key[:len(key)-len(digits)] + strings.Repeat("0", max(0, aes.BlockSize-len(key))) + digits // as str.zfill pads
	block, _ := aes.NewCipher([]byte(padded[:aes.BlockSize]))
	return block
}

// A mode decrypts what follows the initialization vector in stored.
type mode func(key cipher.Block, stored []byte) []byte

func counterMode(key cipher.Block, stored []byte) []byte {
	data := make([]byte, len(stored)-aes.BlockSize)
	cipher.NewCTR(key, stored[:aes.BlockSize]).XORKeyStream(data, stored[aes.BlockSize:])
	return data
}

func feedbackMode(key cipher.Block, stored []byte) []byte {
	data := make([]byte, len(stored)-aes.BlockSize)
	var pad [aes.BlockSize]byte
	for i := range data {
		key.Encrypt(pad[:], stored[i:])
		data[i] = stored[aes.BlockSize+i] ^ pad[0]
	}
	return data
}

// decrypt returns a reader of a module. Nothing says which mode was used, so it is the one whose result inflates.
func decrypt(key cipher.Block, stored []byte) (io.ReadCloser, error) {
	if len(stored) < aes.BlockSize {
		return nil, errEncrypted
	}
	for _, decrypted := range []mode{counterMode, feedbackMode} {
		if data := decrypted(key, stored); inflates(data) {
			return zlib.NewReader(bytes.NewReader(data))
		}
	}
	return nil, errEncrypted
}

// inflates reports whether data is a zlib stream. The noise that a wrong mode yields often starts like one,
// so it takes the checksum, or far more output than noise has ever given, to tell.
func inflates(data []byte) bool {
	const convincing = 1 << 20
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err == nil {
		_, err = io.Copy(io.Discard, io.LimitReader(r, convincing))
	}
	return err == nil
}
