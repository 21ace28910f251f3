CI_CHECKS += check-grammar

.PHONY: regen-grammar check-grammar fixtures

regen-grammar: ## Derive grammars, parsers and opcode tables from CPython's sources, or from CPYTHON="DIR..."
	go run ./tools/regen $(CPYTHON)

check-grammar: ## Fail if regen-grammar would change anything or cannot follow an edited marshal.c
	go run ./tools/regen --check $(CPYTHON)
	PYCPARSE_REGEN=1 go test -count=1 -run TestFork ./tools/regen

fixtures: ## Compile internal/fixtures with every interpreter
	go run ./tools/fixtures
