package pythons

import (
	"os"
	"os/signal"
)

// AllowInterrupts lets the interpreters that this process starts raise
// KeyboardInterrupt. A shell starts a background job with SIGINT ignored, which
// children inherit; a signal that is caught and dropped is not inherited.
func AllowInterrupts() {
	if signal.Ignored(os.Interrupt) {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
}
