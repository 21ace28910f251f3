// Package tools holds the programs that generate, check and measure pycparse.
// The product never imports them. docs/development.md says how to run each.
package tools
