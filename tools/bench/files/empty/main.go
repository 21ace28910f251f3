// Empty does nothing: its time is the least that a Go program can take.
package main

func main() {}
