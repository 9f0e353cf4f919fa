package page

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/retell/retell/cmd/retell/internal/games"
)

func get(path string, header ...string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	Handler().ServeHTTP(reply, request)
	return reply
}

func TestRoutes(t *testing.T) {
	for path, want := range map[string]int{
		"/": 200, "/c/01ARZ3NDEKTSV4RRFFQ69G5FAV": 200, "/assets/main.js": 200,
		"/assets/": 404, "/assets/forms": 404, "/assets/none.js": 404, "/page.go": 404, "/c/": 404,
	} {
		if got := get(path).Code; got != want {
			t.Errorf("GET %s: got %d, want %d", path, got, want)
		}
	}
}

// Users' text stays text because no script has a way to turn a string into markup or code.
var unsafe = regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser|srcdoc|\beval\(|new Function`)

// The table works with no internet. The one address in its files is the name of SVG, which nothing fetches.
var address = regexp.MustCompile(`https?://[^\s'"]*`)

func TestEveryAsset(t *testing.T) {
	err := fs.WalkDir(assets, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		plain := get("/" + name)
		if plain.Header().Get("Content-Type") == "" {
			t.Errorf("%s has no media type", name)
		}
		if found := unsafe.Find(plain.Body.Bytes()); found != nil {
			t.Errorf("%s uses %s", name, found)
		}
		for _, found := range address.FindAllString(plain.Body.String(), -1) {
			if found != "http://www.w3.org/2000/svg" {
				t.Errorf("%s names %s", name, found)
			}
		}
		if again := get("/"+name, "If-None-Match", plain.Header().Get("ETag")); again.Code != http.StatusNotModified {
			t.Errorf("%s is sent again to a device that has it: %d", name, again.Code)
		}
		zip, err := gzip.NewReader(get("/"+name, "Accept-Encoding", "gzip, deflate").Body)
		if err != nil {
			return err
		}
		unpacked, err := io.ReadAll(zip)
		if !bytes.Equal(unpacked, plain.Body.Bytes()) {
			t.Errorf("%s differs once it is unpacked", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// imported matches static and dynamic imports, and not those of types, which stand in comments.
var imported = regexp.MustCompile(`(?m)(?:^(?:import|export|\}) [^;]*?from |^import |\bimport\()'([^']+)'`)

func TestNoCircleOfImports(t *testing.T) {
	done := map[string]bool{}
	var visit func(chain []string)
	visit = func(chain []string) {
		name := chain[len(chain)-1]
		if at := slices.Index(chain, name); at < len(chain)-1 {
			t.Fatalf("a circle of imports: %s", strings.Join(chain[at:], " → "))
		}
		if done[name] {
			return
		}
		script, err := assets.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range imported.FindAllSubmatch(script, -1) {
			visit(append(slices.Clip(chain), path.Join(path.Dir(name), string(found[1]))))
		}
		done[name] = true
	}
	visit([]string{"assets/gate.js"})
	visit([]string{"assets/main.js"})
	for _, name := range scripts(t) {
		if !done[name] {
			t.Errorf("nothing imports %s", name)
		}
	}
}

func scripts(t *testing.T) []string {
	top, _ := fs.Glob(assets, "assets/*.js") // the patterns are sound
	below, _ := fs.Glob(assets, "assets/*/*.js")
	if len(top) == 0 || len(below) == 0 {
		t.Fatal("no scripts were found")
	}
	return append(top, below...)
}

// The games are the host's to know. So are moves that only one game has, but for the two that head a column.
func TestNoScriptNamesAGame(t *testing.T) {
	var words []string
	for _, game := range games.All() {
		words = append(words, game.Title, "'"+game.Name+"'")
		for _, move := range game.Moves {
			if verb := move.New().Command().Verb(); strings.Contains(verb, ".") && verb != "track.add" && verb != "npc.add" {
				words = append(words, "('"+verb+"'")
			}
		}
	}
	for _, name := range scripts(t) {
		script := get("/" + name).Body.String()
		for _, word := range words {
			if strings.Contains(script, word) {
				t.Errorf("%s has %s", name, word)
			}
		}
	}
}
