CI_CHECKS += conformance-slice
.PHONY: conformance conformance-slice

conformance: build ## Compare `pycparse run` with stock on CPython's test suite; CPYTHON=DIR supplies 3.14's tests
	go run ./tools/conformance $(addprefix --cpython ,$(CPYTHON)) $(ARGS)

conformance-slice: build ## Sixteen of the language tests on 3.13, with everything compiled
	go run ./tools/conformance --host 3.13 --threshold 1 --verbose $(addprefix test_, \
		grammar scope patma with call descr super yield_from generators coroutines except_star long dict frame sys_settrace monitoring)
