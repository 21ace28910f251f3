VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

CI_CHECKS += check-portable
.PHONY: dist check-portable

dist: ## Build release archives for Linux, macOS and Windows on amd64 and arm64, in dist/
	go run ./tools/dist $(VERSION) $(PLATFORMS)

check-portable: ## Check that everything builds for Windows, and for macOS on arm64
	GOOS=windows GOARCH=amd64 go build ./...
	GOOS=darwin GOARCH=arm64 go build ./...
