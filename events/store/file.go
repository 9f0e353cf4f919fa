package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile makes a file that appears whole or not at all. It hands write an empty temporary file
// of mode 0600 in the same folder, syncs it, and gives it its name. Unless replace is set, an
// existing file is left alone and the error is [fs.ErrExist].
func WriteFile(path string, replace bool, write func(temporary string) error) error {
	if _, err := os.Lstat(path); err == nil && !replace {
		return existsError(path)
	}
	folder := filepath.Dir(path)
	file, err := os.CreateTemp(folder, ".retell-*.tmp")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w: choose a folder that exists and that you may write in", path, errors.Unwrap(err))
	}
	temporary := file.Name()
	defer func() {
		for _, suffix := range []string{"", "-journal", "-wal", "-shm"} {
			_ = os.Remove(temporary + suffix) // most never existed
		}
	}()
	if err := file.Close(); err != nil {
		return err
	}
	if err := write(temporary); err != nil {
		return err
	}
	if err := syncFile(temporary); err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	if err := name(temporary, path, replace); err != nil {
		return err
	}
	return syncFolder(folder)
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func name(temporary, path string, replace bool) error {
	if !replace {
		// A link fails if the name is taken, where a rename would replace.
		if os.Link(temporary, path) == nil {
			return os.Remove(temporary)
		}
		if _, err := os.Lstat(path); err == nil {
			return existsError(path)
		}
	}
	if err := os.Rename(temporary, path); err != nil {
		return fmt.Errorf("cannot write %s: %w: choose another name", path, errors.Unwrap(err))
	}
	return nil
}

type existsError string

func (e existsError) Error() string {
	return string(e) + " already exists, and was left as it is: choose another name, or move it away first"
}

func (existsError) Unwrap() error { return fs.ErrExist }
