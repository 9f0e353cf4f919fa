package saved

import (
	"bytes"
	"strings"
)

// NotTextError says that a file is not plain text.
type NotTextError struct {
	Kind   string // "a PDF"
	Remedy string
}

func (e *NotTextError) Error() string { return "it is " + e.Kind + ", not plain text: " + e.Remedy }

const (
	saveAsText = "open it, and save it as plain text (.txt)"
	checkName  = "check its name"
)

// checkKind knows, by their first bytes, the files that are most often given in place of text.
func checkKind(start []byte) error {
	for _, known := range []struct{ magic, kind, remedy string }{
		{"PK\x03\x04", "a Word, LibreOffice or Pages document, or a ZIP archive", saveAsText + ", or unpack it"},
		{"\xd0\xcf\x11\xe0", "a Word or Excel document", saveAsText},
		{`{\rtf`, "rich text (RTF)", saveAsText + "; in TextEdit, choose Format, then Make Plain Text"},
		{"%PDF-", "a PDF", "copy its words into a .txt file"},
		{"<!doctype html", "a web page", "copy its words into a .txt file"},
		{"<html", "a web page", "copy its words into a .txt file"},
		{"\x1f\x8b", "compressed with gzip", "unpack it first"},
		{"SQLite format 3\x00", "a campaign or another SQLite database", checkName},
		{"\x89PNG", "a picture", checkName},
		{"\xff\xd8\xff", "a picture", checkName},
	} {
		if bytes.HasPrefix(start, []byte(known.magic)) ||
			known.magic[0] == '<' && strings.HasPrefix(strings.ToLower(string(start)), known.magic) {
			return &NotTextError{Kind: known.kind, Remedy: known.remedy}
		}
	}
	return nil
}
