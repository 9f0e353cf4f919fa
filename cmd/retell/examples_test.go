//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats-server/v2/server"

	"github.com/retell/retell/cmd/retell/internal/games"
)

// leadUp is what has to happen at the table before a command's example makes sense.
var leadUp = map[string]string{
	"init":          "rm Ashfall.retell",
	"join":          "rm Ashfall.retell",
	"play":          "echo 'note Dawn' > evening.txt",
	"session start": "retell session end",
	"dream set":     "retell rewind e1; retell character add Mara",
	"shift":         "retell scene end; retell track mark dream --by +8",
	"advance":       "retell scene end; retell track mark dream --by +8; retell shift dream A --dream B --nightmare C --heart Tobin",
	"trauma":        "retell condition take Mara Dazed --dice 1",
	"npc break":     "retell oppose Mara gang --approach Direct --dice 20 --vs-dice 1",
	"settle":        "retell dispute EVENT unfair -- --risk desperate",
	"withdraw":      "retell call Tobin --risk daring",
	"thread close":  "retell thread open 'The bell'",
	"redo":          "retell undo",
	"verify":        "retell checkpoint -o checkpoint.txt",
	"import":        "retell export -o ashfall.jsonl",
	"open":          "ln -s /bin/true xdg-open; ln -s /usr/bin/true open", // in place of the browser
	"serve":         "mkdir campaigns; retell init Other -c campaigns/other.retell",
}

// anyGameTable takes the place of the table, for the examples of a game that "both" does not play.
const anyGameTable = `retell init Ashfall --rules any; retell character add Mara; retell attempt Mara d6 --vs 4
retell tag add Mara "Poisoned blade"; retell clock add "Alarm bells" --boxes 4`

func ofAnyGame(command string) bool {
	declared, _ := games.Moves().Named(strings.TrimPrefix(command, "odds "))
	return declared.Game == "any"
}

// TestEveryCommandHasAnExampleThatWorks finds the commands and their examples in the help, and has a
// shell run each at a copy of one table. Only event numbers, ids and addresses are put in.
func TestEveryCommandHasAnExampleThatWorks(t *testing.T) {
	t.Parallel()
	table, anyTable := exampleTable(t), t.TempDir()
	shell(t, anyTable, anyGameTable)
	standIns, link := hostExamples(t, table)
	listing, _, _ := strings.Cut(retell(t, table, "help", "all"), "\nTopics")
	commands := regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  `).FindAllStringSubmatch(listing, -1)
	if len(commands) != strings.Count(listing, "\n  ")-strings.Count(listing, "\n   ") || len(commands) == 0 {
		t.Fatalf("found %d commands in:\n%s", len(commands), listing)
	}
	check, secret := firstEvent(t, table, "check.rolled"), firstEvent(t, table, "secret.sealed")
	for _, listed := range commands {
		name := listed[1]
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			page := retell(t, table, append([]string{"help"}, strings.Fields(name)...)...)
			examples := regexp.MustCompile(`(?m)^  (retell .*)$`).FindAllStringSubmatch(page, -1)
			if len(examples) == 0 {
				t.Fatal("it has no example")
			}
			original := table
			if ofAnyGame(name) {
				original = anyTable
			}
			for _, example := range examples {
				event := check
				if name == "reveal" {
					event = secret
				}
				folder := copyOf(t, original)
				shell(t, folder, "echo '"+link+"' > link.txt\n"+strings.ReplaceAll(leadUp[name], "EVENT", event))
				runExample(t, folder, name, standIns.Replace(regexp.MustCompile(` e\d+\b`).ReplaceAllString(example[1], " "+event)))
			}
		})
	}
}

func runExample(t *testing.T, folder, name, example string) {
	t.Helper()
	ready, untilStopped := map[string]string{"serve": "Ctrl-C stops", "open": "Ctrl-C stops", "watch": "Ctrl-C stops", "mirror": "is verified"}[name]
	if !untilStopped {
		shell(t, folder, example)
		return
	}
	for _, flag := range []string{"--listen", "--nats-listen"} {
		if (name == "serve" || name == "open") && !strings.Contains(example, flag) && (flag == "--listen" || !strings.Contains(example, "--nats ")) {
			example += " " + flag + " 127.0.0.1:0"
		}
	}
	running := onTerminal(t, inShell(folder, `export HOME="$PWD" PATH="$PWD:$PATH" XDG_CACHE_HOME= XDG_CONFIG_HOME= XDG_DOCUMENTS_DIR=; exec `+example), 200)
	running.expect(ready)
	running.press(keyCtrlC)
	running.end(0)
}

func inShell(folder, lines string) *exec.Cmd {
	cmd := exec.Command("sh", "-ec", lines)
	cmd.Dir, cmd.Env = folder, append(command(folder).Env, "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
	return cmd
}

func shell(t *testing.T, folder, lines string) {
	t.Helper()
	if out, err := inShell(folder, lines).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", lines, err, out)
	}
}

func exampleTable(t *testing.T) string {
	t.Helper()
	script, err := filepath.Abs(filepath.Join("testdata", "campaigns", "examples.txt"))
	succeed(t, err)
	folder := t.TempDir()
	retell(t, folder, "init", "Ashfall")
	retell(t, folder, "play", script)
	retell(t, folder, "seat", "add", "Gallery", "--spectator")
	retell(t, folder, "seat", "add", "Phone")
	return folder
}

func copyOf(t *testing.T, table string) string {
	t.Helper()
	folder := t.TempDir()
	succeed(t, os.CopyFS(folder, os.DirFS(table)))
	return folder
}

func firstEvent(t testing.TB, table, kind string) string {
	t.Helper()
	return "e" + regexp.MustCompile(`"seq":(\d+)`).FindStringSubmatch(retell(t, table, "log", "--json", "--type", kind))[1]
}

// hostExamples serves a copy of the table through a NATS server of the test's own. It returns what stands
// in for the addresses and ids of the examples, and a seat's link.
func hostExamples(t *testing.T, table string) (standIns *strings.Replacer, link string) {
	t.Helper()
	nats, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	succeed(t, err)
	nats.Start()
	t.Cleanup(nats.Shutdown)
	if !nats.ReadyForConnections(patience) {
		t.Fatal("NATS did not start")
	}
	folder := copyOf(t, table)
	onTerminal(t, command(folder, "serve", "--listen", "127.0.0.1:0", "--nats", nats.ClientURL()), 200).expect("Ctrl-C stops")
	var known struct {
		Campaign string `json:"campaign"`
		Key      string `json:"key"`
		Link     string `json:"link"`
	}
	succeed(t, json.Unmarshal([]byte(retell(t, folder, "status", "--json")), &known))
	succeed(t, json.Unmarshal([]byte(retell(t, folder, "seat", "link", "Gallery", "--json")), &known))
	return strings.NewReplacer("nats://127.0.0.1:4222", nats.ClientURL(), "0.0.0.0", "127.0.0.1:0", "--replicas 3", "--replicas 1",
		" ID", " "+known.Campaign, " KEY", " "+known.Key), known.Link
}
