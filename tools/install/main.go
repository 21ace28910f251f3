// Install fetches what development needs from conda-forge into the user's cache.
//
//	install               every interpreter that is missing
//	install NAME SPEC...  the environment NAME with these packages; prints its prefix
package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/tools/internal/pythons"
	"github.com/pycparse/pycparse/tools/internal/tool"
)

func main() {
	tool.Main(func() error {
		switch pflag.NArg() {
		case 0:
			return installInterpreters()
		case 1:
			return errors.New("usage: install [NAME SPEC...]")
		}
		prefix, err := pythons.CondaEnv(pflag.Arg(0), pflag.Args()[1:]...)
		if err == nil {
			fmt.Println(prefix)
		}
		return err
	})
}

// installInterpreters stops at the first failure, as its cause is usually that of all.
func installInterpreters() (err error) {
	install := func(version string, flavors ...pythons.Flavor) {
		if err != nil {
			return
		}
		var p pythons.Python
		if p, err = pythons.Ensure(version, flavors...); err == nil {
			fmt.Printf("%-16v %s\n", p, p.Exe())
		}
	}
	for _, version := range pythons.Hosts() {
		install(version, pythons.Conda)
	}
	for _, version := range pythons.Versions() {
		install(version)
	}
	install(pythons.PyPyVersion, pythons.PyPy)
	install(pythons.PackagesVersion, pythons.Packages)
	install(pythons.PackagesVersion, pythons.PyInstaller)
	return err
}
