// Package page holds the web table: one HTML shell, with its styles and JavaScript modules. They are
// served as they are written, with no build step, and speak to the host through its HTTP API alone.
// They hold no rule and name no game: package web/forms makes their menus and forms from the moves' declarations.
//
// The scripts' JSDoc types are checked with `tsc -p cmd/retell/internal/server/page`, and the files are laid out
// by Prettier 3, with the .prettierrc here. In assets:
//
//	main.js     reads the link, and opens the table or the host's entrance
//	seat.js     which link this tab holds, and where that is kept
//	table.js    what the host last said; stream.js keeps it fresh
//	outbox.js   sends each move once, and checks what comes back
//	drafts.js   what was typed into forms that are closed
//	proof/      cut dice and checkpoints, with no help from the host
//	views/      the table itself, which is all that the first page loads
//	dialogs/    the menus and what they do, loaded once the table is on show
//	forms/      draws whatever form the host describes, loaded with them
//	pages/      audits, recaps, statistics, seats, the scrubber and the owner's campaigns, each loaded when it is opened
package page

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

//go:embed assets
var assets embed.FS

// mediaTypes does not come from package mime, which on Windows may call a script text/plain.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// Handler serves the shell at "/" and "/c/{campaign}", and its files under "/assets/".
// None of them holds anything of a campaign, so none needs a seat.
func Handler() http.Handler {
	files := shelf{files: map[string]file{}, zip: gzip.NewWriter(nil)}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { files.serve(w, r, "assets/index.html", "") })
	mux.HandleFunc("GET /c/{campaign}", func(w http.ResponseWriter, r *http.Request) { files.serve(w, r, "assets/index.html", "../") })
	mux.HandleFunc("GET /assets/", func(w http.ResponseWriter, r *http.Request) { files.serve(w, r, r.URL.Path[1:], "") })
	return mux
}

// shelf keeps each file that has been asked for, ready to be sent again.
type shelf struct {
	mu    sync.Mutex
	files map[string]file
	zip   *gzip.Writer // one for all the files, since making it costs more than packing one
}

type file struct {
	plain, gzipped []byte
	tag            string
}

// load returns a file as it is served at an address from which root leads back to the table's own.
// Every address in the page is relative, so that a reverse proxy can put the table under any path.
func (s *shelf) load(name, root string) (file, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f, ok := s.files[root+name]; ok {
		return f, nil
	}
	plain, err := assets.ReadFile(name)
	if err != nil {
		return file{}, err
	}
	plain = bytes.ReplaceAll(plain, []byte(`"assets/`), []byte(`"`+root+`assets/`))
	var gzipped bytes.Buffer
	s.zip.Reset(&gzipped)
	_, _ = s.zip.Write(plain) // a buffer takes everything
	_ = s.zip.Close()
	f := file{plain: plain, gzipped: gzipped.Bytes(), tag: fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(plain))}
	s.files[root+name] = f
	return f, nil
}

func (s *shelf) serve(w http.ResponseWriter, r *http.Request, name, root string) {
	f, err := s.load(name, root)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header, content := w.Header(), f.plain
	header.Set("Content-Type", mediaTypes[path.Ext(name)])
	header.Set("Cache-Control", "no-cache") // so that a newer retell is never run with an older script
	header.Set("ETag", f.tag)
	header.Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content = f.gzipped
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
