package pythons

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pycparse/pycparse/tools/internal/tool"
)

// CondaEnv returns the prefix of the named conda environment, after creating
// it with micromamba unless it already holds every one of specs. A spec is a
// conda-forge package, as "name" or "name=version".
func CondaEnv(name string, specs ...string) (string, error) {
	prefix := CacheDir("conda", name)
	if !slices.ContainsFunc(specs, func(spec string) bool { return !hasPackage(prefix, spec) }) {
		return prefix, nil
	}
	wanted := strings.Join(specs, " ")
	micromamba, err := exec.LookPath("micromamba")
	if err != nil {
		return "", fmt.Errorf("installing %s needs micromamba (https://mamba.readthedocs.io): %w", wanted, err)
	}
	fmt.Fprintf(os.Stderr, "installing %s in %s\n", wanted, prefix)
	args := append([]string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}, specs...)
	err = tool.Download(func() error {
		if err := os.RemoveAll(prefix); err != nil {
			return err
		}
		_, err := tool.Output(exec.Command(micromamba, args...))
		return err
	})
	if err != nil {
		_ = os.RemoveAll(prefix) // Half an environment must not pass for a whole one.
		return "", fmt.Errorf("installing %s: %w", wanted, err)
	}
	return prefix, nil
}

// hasPackage looks for the record "name-version-build.json" that conda keeps of each package.
func hasPackage(prefix, spec string) bool {
	pattern := spec + "-[0-9]*.json"
	if name, version, pinned := strings.Cut(spec, "="); pinned {
		pattern = name + "-" + version + `[.\-]*.json`
	}
	records, _ := filepath.Glob(filepath.Join(prefix, "conda-meta", pattern))
	return len(records) > 0
}

func condaEnvName(version string, flavor Flavor) string {
	switch flavor {
	case Conda:
		return "python-" + version
	case PyInstaller:
		return "pyinstaller-" + version
	}
	return string(flavor)
}
