# `make help` lists the targets. Each area keeps its own in mk/, where a "##"
# comment documents a target and "CI_CHECKS += target" makes CI run it.

export CGO_ENABLED := 0
.DEFAULT_GOAL := build
CI_CHECKS :=

include $(sort $(wildcard mk/*.mk))

.PHONY: build test pythons list-checks clean help

build: ## Build bin/pycparse
	go build -o bin/pycparse ./cmd/pycparse

test: ## Run the Go tests; those that need a missing interpreter are skipped
	go test -timeout 30m ./...

pythons: ## Install the missing interpreters from conda-forge
	go run ./tools/install

list-checks: ## Print the targets that CI runs after the tests and linters
	@echo $(CI_CHECKS)

clean: ## Remove what was built
	rm -rf bin dist

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z][a-z0-9-]*:.*## / { printf "  %-20s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
