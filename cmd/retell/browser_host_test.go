package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
)

// frontedTable is `retell serve` behind a proxy. The proxy keeps its address when the host restarts,
// and a test can make it lose or alter what passes.
type frontedTable struct {
	t      *testing.T
	folder string
	public string // what it gives as --url
	start  string // the link that starts a campaign, if there was none
	stop   func()
	pid    int

	transport http.Transport // its own, since each httptest.Server that closes hangs up on the default one
	host      atomic.Pointer[url.URL]
	meddler   atomic.Pointer[meddler]
	failure   atomic.Int32 // a status that takes the place of the answer to each move
}

// meddler alters the bodies of requests and replies, by the last word of their route.
// A nil body is lost on the way.
type meddler struct {
	request, reply map[string]func([]byte) []byte
}

type meddling = map[string]func([]byte) []byte

// frontTable serves a new campaign of a game, after a script of moves. With no game it serves none.
func frontTable(t *testing.T, game, script string) *frontedTable {
	f := &frontedTable{t: t, folder: t.TempDir(), public: "http://" + tableName}
	f.transport.MaxIdleConnsPerHost = 12 // six for each of two devices
	if game != "" {
		f.run("init", "Ashfall", "--rules", game)
		f.play(script)
	}
	f.meddle(nil, nil)
	f.serve()
	return f
}

// newAddress returns one more address of the proxy. To the browser each is another origin, with
// storage of its own, and so another device.
func (f *frontedTable) newAddress() string {
	proxy := httptest.NewServer(f)
	f.t.Cleanup(func() {
		f.stop() // which ends its streams
		proxy.Close()
	})
	return strings.Replace(proxy.URL, "127.0.0.1", tableName, 1)
}

func (f *frontedTable) serve() {
	cmd := command(f.folder, "serve", "--json", "--listen", "127.0.0.1:0", "--nats-listen", "127.0.0.1:0", "--url", f.public)
	out, err := cmd.StdoutPipe()
	succeed(f.t, err)
	succeed(f.t, cmd.Start())
	f.pid = cmd.Process.Pid
	f.stop = sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // as a power cut would
		_ = cmd.Wait()
	})
	f.t.Cleanup(f.stop)
	line, err := bufio.NewReader(out).ReadBytes('\n')
	succeed(f.t, err)
	var ready struct{ HTTP, Start string }
	succeed(f.t, json.Unmarshal(line, &ready))
	host, err := url.Parse(ready.HTTP)
	succeed(f.t, err)
	f.host.Store(host)
	f.start = ready.Start
}

// signal makes the host hang, with STOP, or go on, with CONT.
func (f *frontedTable) signal(name string) {
	succeed(f.t, exec.Command("sh", "-c", fmt.Sprintf("kill -%s %d", name, f.pid)).Run())
}

func (f *frontedTable) meddle(request, reply meddling) { f.meddler.Store(&meddler{request, reply}) }

func (f *frontedTable) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m, route := f.meddler.Load(), path.Base(r.URL.Path)
	through := func(alter func([]byte) []byte, body io.Reader) (io.ReadCloser, int64, error) {
		read, err := io.ReadAll(body)
		if read = alter(read); read == nil {
			err = io.ErrUnexpectedEOF
		}
		return io.NopCloser(bytes.NewReader(read)), int64(len(read)), err
	}
	if alter := m.request[route]; alter != nil {
		var err error
		if r.Body, r.ContentLength, err = through(alter, r.Body); err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
	}
	proxy := httputil.NewSingleHostReverseProxy(f.host.Load())
	proxy.Transport = &f.transport
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	proxy.ModifyResponse = func(reply *http.Response) (err error) {
		alter := m.reply[route]
		if status := f.failure.Load(); status != 0 && route == "moves" {
			reply.StatusCode, alter = int(status), func([]byte) []byte { return []byte(`{"error":{"code":"failed","message":"the disk is full"}}`) }
		}
		if alter != nil {
			defer reply.Body.Close()
			reply.Header.Del("Content-Length")
			reply.Body, reply.ContentLength, err = through(alter, reply.Body)
		}
		return err
	}
	proxy.ServeHTTP(w, r)
}

func (f *frontedTable) run(args ...string) string {
	f.t.Helper()
	return retell(f.t, f.folder, args...)
}

// play makes moves at the host's command line.
func (f *frontedTable) play(script string) {
	f.t.Helper()
	file := filepath.Join(f.folder, "moves.txt")
	succeed(f.t, os.WriteFile(file, []byte(script), 0o600))
	f.run("play", file)
}

// linkAt returns one of the host's links with an address of the proxy.
func linkAt(address, link string) string {
	return strings.Replace(link, "http://"+tableName, address, 1)
}

// seat adds one, with the arguments of `seat add`, and returns its link for a new device.
func (f *frontedTable) seat(args ...string) string {
	f.t.Helper()
	var seat struct{ Link string }
	succeed(f.t, json.Unmarshal([]byte(f.run(append([]string{"seat", "add", "--json"}, args...)...)), &seat))
	return linkAt(f.newAddress(), seat.Link)
}

// game reads the file, apart from anything that the page says.
func (f *frontedTable) game() projections.Summary {
	f.t.Helper()
	var status replay.Status
	succeed(f.t, json.Unmarshal([]byte(f.run("status", "--json")), &status))
	return status.Game
}

// made counts the log's moves by their verbs.
func (f *frontedTable) made() map[string]int {
	f.t.Helper()
	verbs := map[string]int{}
	for body := range strings.Lines(f.run("log", "--all", "--json")) {
		var event struct{ Command struct{ Name string } }
		succeed(f.t, json.Unmarshal([]byte(body), &event))
		verbs[event.Command.Name]++
	}
	return verbs
}

// recorded returns the arguments of each of the log's moves of some verbs.
func (f *frontedTable) recorded(verbs ...string) (all []string) {
	f.t.Helper()
	for body := range strings.Lines(f.run("log", "--all", "--json")) {
		var event struct {
			Command struct {
				Name string
				Args json.RawMessage
			}
		}
		succeed(f.t, json.Unmarshal([]byte(body), &event))
		if slices.Contains(verbs, event.Command.Name) {
			all = append(all, string(event.Command.Args))
		}
	}
	return all
}

// madeAll requires that each of these verbs is in the log.
func (f *frontedTable) madeAll(verbs []string) {
	f.t.Helper()
	made := f.made()
	if missing := slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool { return made[verb] > 0 }); len(missing) > 0 {
		f.t.Errorf("the page made no %s", missing)
	}
}

// expectSame compares two values as they print.
func expectSame(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
