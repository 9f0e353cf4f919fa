//go:build !cgo

package store

import "errors"

// Explain says what is missing: without cgo there is no SQLite, so every use of a file fails.
func (Reader) Explain(err error) error {
	if err == nil {
		return nil
	}
	return errors.New("this retell was built without a C compiler, so it has no SQLite: " +
		"install gcc or clang, and build it again with CGO_ENABLED=1")
}
