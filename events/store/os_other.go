//go:build !unix

package store

// mayWrite leaves the answer to the mode bits and to SQLite.
func mayWrite(string) bool { return true }

// syncFolder does nothing: Windows cannot sync a folder.
func syncFolder(string) error { return nil }
