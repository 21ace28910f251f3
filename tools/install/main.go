// Install fetches what development needs from conda-forge into the user's cache.
//
//	install               every interpreter that is missing
//	install NAME SPEC...  the environment NAME with these packages; prints its prefix
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/pycparse/pycparse/tools/internal/pythons"
)

func main() {
	log.SetFlags(0)
	switch args := os.Args[1:]; len(args) {
	case 0:
		installInterpreters()
	case 1:
		log.Fatal("usage: install [NAME SPEC...]")
	default:
		prefix, err := pythons.CondaEnv(args[0], args[1:]...)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(prefix)
	}
}

func installInterpreters() {
	for _, version := range pythons.Hosts() {
		install(version, pythons.Conda)
	}
	for _, version := range pythons.Versions() {
		install(version)
	}
	install(pythons.PyPyVersion, pythons.PyPy)
	install(pythons.PackagesVersion, pythons.Packages)
}

func install(version string, flavors ...pythons.Flavor) {
	p, err := pythons.Ensure(version, flavors...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%-13v %s\n", p, p.Exe())
}
