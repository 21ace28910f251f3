.PHONY: reassemble reassemble-slice

reassemble: build ## Take every interpreter's library through dis --asm and asm, and run CPython's tests from the result
	go run ./tools/reassemble $(ARGS)

reassemble-slice: build ## The same with every tenth file, and a few test modules
	go run ./tools/reassemble --stride 10 \
		--module test_grammar,test_exceptions,test_generators,test_scope,test_with,test_class,test_patma,test_sys_settrace

CI_CHECKS += reassemble-slice
