CI_CHECKS += behaviour-slice
.PHONY: behaviour behaviour-slice

behaviour: ## Run the JIT's behaviour tests on every build of every host; `make test` takes one
	go test ./jit -timeout 30m -all $(ARGS)

behaviour-slice: ## The same without the stress mode, which is the slowest
	go test ./jit -timeout 30m -all -skip '(Behaviour|RandomPrograms)///stress'
