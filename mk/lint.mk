# The linters come from conda-forge, which keeps them out of go.mod.
LINTERS := golangci-lint=2.12.2 ruff=0.16.9 mypy=2.3.0
LINT_BIN = $(shell go run ./tools/install lint $(LINTERS))/bin
PKGS ?= ./...

# Tests need no annotations; everything else in Python does.
TYPED_PYTHON = $(shell git ls-files --cached --others --exclude-standard '*.py' | grep -v /testdata/)

.PHONY: lint lint-go lint-python

lint: lint-go lint-python ## Run every linter

lint-go: ## Run golangci-lint, on PKGS=./code/... or on everything
	$(LINT_BIN)/golangci-lint run $(PKGS)

lint-python: ## Run ruff and mypy
	$(LINT_BIN)/ruff check
	@echo mypy; $(LINT_BIN)/mypy $(TYPED_PYTHON)
