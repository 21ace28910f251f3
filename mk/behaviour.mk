CI_CHECKS += behaviour
.PHONY: behaviour

behaviour: ## Run the JIT's behaviour tests on every build of every host; `make test` takes one
	go test ./jit -timeout 30m -all $(ARGS)
