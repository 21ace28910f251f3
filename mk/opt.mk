.PHONY: opt-random opt-regrtest opt-rows opt-slice

CI_CHECKS += opt-slice

opt-random: ## Compare random programs before and after opt on every interpreter; ARGS="--seed N --programs N"
	go run ./tools/optrandom $(ARGS)

opt-regrtest: build ## Run CPython's test suite from an optimized library; ARGS="--python 3.13 test_int"
	go run ./tools/optregrtest $(ARGS)

opt-rows: build ## Measure each optimization, and a standard library, for docs/optimizer.md
	go run ./tools/optrows $(ARGS)

opt-slice: build ## A part of opt-random and opt-regrtest
	go run ./tools/optrandom --programs 40
	go run ./tools/optregrtest --slice
