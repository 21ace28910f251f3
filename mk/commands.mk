.PHONY: test-pyinstaller
CI_CHECKS += test-pyinstaller

test-pyinstaller: build ## List, extract, patch and run programs built by three releases of PyInstaller
	go test -count=1 ./tools/pyinstaller -pycparse $(CURDIR)/bin/pycparse
