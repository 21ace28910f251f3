# What a command from the docs finds in its shell. $CLONE is the repository.

# Python must not see this, or it writes hashes in place of times.
unset SOURCE_DATE_EPOCH
SOURCE_DATE_EPOCH=1700000000

# The targets take minutes, and CI runs them or a slice of them itself.
make() { command make --directory "$CLONE" --dry-run "$@" >/dev/null; }

go() {
	case "$1 $2" in
	"mod tidy") ;; # It needs the network.
	mod*) command go "$@" ;;
	"run .") command go -C "$CLONE" build -o "$PWD/program" "$PWD/main.go" && ./program ;;
	test*) command go -C "$CLONE" "$@" -run '^$' ;;
	*) command go -C "$CLONE" "$@" ;;
	esac
}
