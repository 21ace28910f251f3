package cartridge

import "github.com/pycparse/pycparse/versions"

func (t *tree) isPyPy() bool                      { return false }
func (t *tree) pypyVersion(*versions.Facts) error { return nil }
func (t *tree) pypyMagic(*versions.Facts) error   { return nil }
func (t *tree) pypyOpcodes(*versions.Facts) error { return nil }
