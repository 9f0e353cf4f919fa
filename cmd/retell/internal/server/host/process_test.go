package host_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/retell/retell/cmd/retell/internal/cli"
)

// role makes the test binary another program, so that the race detector also covers that process.
const role = "RETELL_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(role) {
	case "retell":
		os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	case "nats-server":
		runNode(os.Args[1])
	}
	_ = flag.Set("test.parallel", "16") // these tests mostly wait, for elections and scans
	os.Exit(m.Run())
}

// deadline bounds a wait that should take a moment, or at most an election.
const deadline = 90 * time.Second

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), deadline)
	defer cancel()
	poll := time.NewTicker(20 * time.Millisecond)
	defer poll.Stop()
	for !holds() {
		select {
		case <-poll.C:
		case <-ctx.Done():
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// output is what a process has written so far.
type output struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.String()
}

// process is a running program, which is killed when its test ends.
type process struct {
	t        testing.TB
	cmd      *exec.Cmd
	out, err output
	ended    chan struct{}
}

// start runs a program. As in a shell, leading NATS_…=VALUE words go to its environment.
func start(t testing.TB, program, folder string, args ...string) *process {
	self, err := os.Executable()
	check(t, err)
	env := []string{role + "=" + program, "GORACE=atexit_sleep_ms=0 halt_on_error=1"}
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "RETELL_") && !strings.HasPrefix(variable, "NATS_") {
			env = append(env, variable)
		}
	}
	for ; strings.HasPrefix(args[0], "NATS_"); args = args[1:] {
		env = append(env, args[0])
	}
	p := &process{t: t, cmd: exec.Command(self, args...), ended: make(chan struct{})}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = folder, env, &p.out, &p.err
	_, err = p.cmd.StdinPipe() // closes if the test dies
	check(t, err)
	check(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // the status is in ProcessState
		close(p.ended)
	}()
	t.Cleanup(func() {
		if p.kill(); t.Failed() && p.err.String() != "" {
			t.Logf("%s %s wrote:\n%s", program, args, &p.err)
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // fails if it has ended
	<-p.ended
}

// exits waits for the end, and requires a status and each of these texts on standard error.
func (p *process) exits(status int, said ...string) string {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(deadline):
		p.t.Fatalf("%s does not end", p.cmd.Args[1:])
	}
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%s: exit status %d, want %d", p.cmd.Args[1:], got, status)
	}
	for _, text := range said {
		p.await(&p.err, text)
	}
	return p.out.String()
}

// stop presses Ctrl-C, which is to be a clean end.
func (p *process) stop() string {
	p.t.Helper()
	check(p.t, p.cmd.Process.Signal(os.Interrupt))
	return p.exits(0)
}

func (p *process) await(in *output, text string) {
	p.t.Helper()
	eventually(p.t, "a process writes "+text, func() bool {
		select {
		case <-p.ended:
			if !strings.Contains(in.String(), text) {
				p.t.Fatalf("%s ended without writing %q", p.cmd.Args[1:], text)
			}
		default:
		}
		return strings.Contains(in.String(), text)
	})
}

// folder is where retell is run.
type folder struct {
	t    testing.TB
	path string
}

func newFolder(t testing.TB) folder { return folder{t, t.TempDir()} }

func (f folder) start(args ...string) *process { return start(f.t, "retell", f.path, args...) }

func (f folder) run(args ...string) string {
	f.t.Helper()
	return f.start(args...).exits(0)
}

// server is a `retell serve` that is ready.
type server struct {
	*process
	HTTP, NATS, URL string
}

// serveArgs keep a server on free loopback ports.
func serveArgs(args ...string) []string {
	args = append([]string{"serve", "--json", "--listen", "127.0.0.1:0"}, args...)
	if !strings.Contains(strings.Join(args, " "), "--nats") {
		args = append(args, "--nats-listen", "127.0.0.1:0")
	}
	return args
}

func (f folder) serve(args ...string) *server {
	f.t.Helper()
	s := &server{process: f.start(serveArgs(args...)...)}
	s.await(&s.out, "\n")
	check(f.t, json.Unmarshal([]byte(s.out.String()), s))
	return s
}

// awaitHealth waits until the health route's answer holds each text.
func (s *server) awaitHealth(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		eventually(s.t, "the health route says "+text, func() bool {
			response, err := http.Get(s.HTTP + "/healthz")
			check(s.t, err)
			defer response.Body.Close()
			body, err := io.ReadAll(response.Body)
			check(s.t, err)
			return response.StatusCode == http.StatusOK && strings.Contains(string(body), text)
		})
	}
}
