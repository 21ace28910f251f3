SHARED_CORPUS ?= $(wildcard ../shared/corpus)

.PHONY: corpus

corpus: ## Compare with every interpreter on its own library and tests; ARGS="--python 3.13" picks one
	go run ./tools/corpus $(addprefix --files ,$(SHARED_CORPUS)) $(ARGS)

CI_CHECKS += corpus
