// Package listing shows a compiled file: as a disassembly for people, as JSON for programs,
// as a one-line summary, and as its parse tree.
//
// Any file that parses can be listed, however damaged its bytecode. Text from the file is
// escaped, and the size of a listing is bounded by a multiple of the file's.
package listing
