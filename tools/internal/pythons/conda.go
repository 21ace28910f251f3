package pythons

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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
	if err := os.RemoveAll(prefix); err != nil {
		return "", err
	}
	args := append([]string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}, specs...)
	if out, err := exec.Command(micromamba, args...).CombinedOutput(); err != nil {
		_ = os.RemoveAll(prefix) // Half an environment must not pass for a whole one.
		return "", fmt.Errorf("installing %s: %w\n%s", wanted, err, out)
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
	if flavor != Conda {
		return string(flavor)
	}
	return "python-" + version
}
