CI_CHECKS += check-layouts

.PHONY: regen-bootstrap regen-layouts check-layouts

regen-layouts: ## Generate the JIT's structure offsets from each host's headers; needs a C compiler
	go run ./tools/layouts

check-layouts: regen-layouts ## Fail if regen-layouts changes anything, or two builds of a version disagree
	git diff --exit-code jit/internal/cpython/layout_gen.go

regen-bootstrap: ## Compile the JIT's bootstrap.py for each host
	go run ./tools/bootstrap
