package private

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
)

const (
	keyStart  = "PRIVATE+KEY+retell/"
	keyLength = len(keyStart) + 26 + len("+12345678+") + 44
)

// CarveSigningKeys returns all that looks like a signing key in a file's bytes. In a damaged file,
// the key's own page often outlasts the pages that lead to it. The file must not be open as a log.
func CarveSigningKeys(path string) (keys []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for r := bufio.NewReaderSize(file, 1<<20); ; {
		window, err := r.Peek(r.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return keys, err
		}
		if len(window) < keyLength {
			return keys, nil
		}
		skip := bytes.Index(window, []byte(keyStart))
		if skip == 0 {
			keys, skip = append(keys, string(window[:keyLength])), keyLength
		} else if skip < 0 {
			skip = len(window) - len(keyStart) // a key may start in what is left
		}
		_, _ = r.Discard(skip) // these bytes are in the buffer
	}
}
