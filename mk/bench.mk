.PHONY: bench

bench: build ## Time pycparse beside its peers; ARGS=--help lists the options, PYPERFORMANCE=DIR adds that suite
	go run ./tools/bench $(if $(PYPERFORMANCE),--pyperformance $(PYPERFORMANCE)) $(ARGS)
