CI_CHECKS += conformance-slice
.PHONY: conformance conformance-slice

conformance: build ## Compare `pycparse run` with stock on CPython's test suite; CPYTHON=DIR supplies 3.14's tests
	go run ./tools/conformance $(addprefix --cpython ,$(CPYTHON)) $(ARGS)

conformance-slice: build ## The language tests on 3.13, with everything compiled
	go run ./tools/conformance --host 3.13 --language --threshold 1 --verbose
