module github.com/pycparse/pycparse

go 1.26.0
