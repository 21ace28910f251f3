package opt

import (
	"cmp"
	"strings"

	"github.com/pycparse/pycparse/code"
	"github.com/pycparse/pycparse/code/flow"
	"github.com/pycparse/pycparse/versions"
)

// reflection returns the first thing in the module with which it could reach its
// variables or functions without naming them, or "".
func (m *module) reflection() string {
	for _, u := range m.units {
		// vars(x) and dir(x) look at x, not at the caller.
		harmless := map[*flow.Node]bool{}
		for _, c := range u.calls() {
			harmless[c.callee.node()] = c.arguments == 1 && (c.name == "vars" || c.name == "dir")
		}
		for n := range u.Nodes() {
			if found := u.reflectionAt(n); found != "" && !harmless[n] {
				return found
			}
		}
	}
	return ""
}

func (u *unit) reflectionAt(n *flow.Node) string {
	name := cmp.Or(u.NameOf(n), code.TextOf(u.ConstOf(n))) // as in getattr(f, "__globals__")
	switch {
	case is(n, versions.ImportStar) || is(n, versions.Intrinsic1) && n.Op.Choices[n.Operand()] == "INTRINSIC_IMPORT_STAR":
		return "import *"
	case is(n, versions.Exec):
		return "exec"
	case is(n, versions.ImportName):
		if name, _, _ = strings.Cut(name, "."); isReflectiveModule(name) {
			return "import " + name
		}
	case loadsGlobal(n) || is(n, versions.LoadFromDictOrGlobals):
		if isReflectiveBuiltin(name) || name == "input" && !u.release.Has(versions.UnicodeText) {
			return name
		}
	case (n.Op.Arg == versions.ArgName && !assignsName(n) || n.Op.Arg == versions.ArgConst) && isReflectiveAttribute(name):
		return name
	}
	return ""
}

func isReflectiveBuiltin(name string) bool {
	switch name {
	case "globals", "locals", "vars", "dir", "eval", "exec", "execfile", "breakpoint", "help", "__import__", "__builtins__":
		return true
	}
	return false
}

// isReflectiveModule reports whether a module is the script or its builtins, or is there to look into its user.
func isReflectiveModule(name string) bool {
	switch name {
	case "__main__", "builtins", "__builtin__", "inspect", "dis", "pdb", "bdb", "code", "trace", "profile", "cProfile", "timeit",
		"doctest", "unittest", "pydoc", "annotationlib", "pytest", "mock":
		return true
	}
	return false
}

// isReflectiveAttribute reports whether an attribute leads to a module, a frame or the insides of a function.
func isReflectiveAttribute(name string) bool {
	switch name {
	case "modules", "import_module", "__builtins__", "__self__", "get_type_hints", "get_objects", "get_referrers", "get_referents",
		"_getframe", "_current_frames", "settrace", "setprofile", "monitoring", "pythonapi",
		"f_locals", "f_globals", "f_builtins", "f_back", "f_code", "tb_frame", "gi_frame", "cr_frame", "ag_frame",
		"__globals__", "__code__", "__defaults__", "func_globals", "func_code", "func_defaults":
		return true
	}
	return false
}

// watchesFrames reports whether the unit uses something that reports on the stack of calls.
func (u *unit) watchesFrames() bool {
	for n := range u.Nodes() {
		switch name, _, _ := strings.Cut(u.NameOf(n), "."); name {
		case "traceback", "logging", "warnings", "faulthandler", "tracemalloc":
			if is(n, versions.ImportName) {
				return true
			}
		case "tb_next", "tb_lineno":
			return true
		}
	}
	return false
}
