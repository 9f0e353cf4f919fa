package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// endings returns the signals that ask the program to end, besides Ctrl-C.
func endings() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return []os.Signal{syscall.SIGTERM}
	}
	return []os.Signal{syscall.SIGTERM, syscall.SIGHUP}
}

// waitFor returns the result of a call that waits for a person or a pipe, unless Ctrl-C comes first.
func waitFor[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var (
		result, none T
		done         = make(chan error, 1)
	)
	go func() {
		var err error
		result, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return result, cmp.Or(ctx.Err(), err) // Ctrl-C also ends a pipe's writer, and what it wrote is then cut short
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// input is standard input, whose reading ends at Ctrl-C.
type input struct {
	ctx    context.Context
	source io.Reader
}

func (in input) Read(p []byte) (int, error) {
	size := len(p)
	read, err := waitFor(in.ctx, func() ([]byte, error) {
		buffer := make([]byte, size) // a read that was given up must not write to p later
		n, err := in.source.Read(buffer)
		return buffer[:n], err
	})
	return copy(p, read), err
}
