package asm

import "github.com/pycparse/pycparse/versions"

func flagNames(*versions.Release) []string {
	return []string{"OPTIMIZED", "NEWLOCALS", "VARARGS", "VARKEYWORDS", "NESTED", "GENERATOR", "NOFREE",
		"COROUTINE", "ITERABLE_COROUTINE", "ASYNC_GENERATOR"}
}
