package memory

import (
	"slices"
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

// Directory is every name of a campaign at one point: its characters, its NPCs and its entries.
type Directory struct {
	Entries
	cast      map[events.ID]*Entry
	spellings map[string][]spelling // by their first word, the longest first
}

// spelling is one way to mention an entry.
type spelling struct {
	keys    []string
	entry   *Entry
	capital bool // it is an ordinary word too, so it has to look like a name
}

// Directory returns a copy of the entries, together with the cast of a game. An NPC is a person, and
// an entry that has the name of one of the cast is theirs.
func (s *Entries) Directory(game *projections.State) *Directory {
	d := &Directory{cast: map[events.ID]*Entry{}, spellings: make(map[string][]spelling, 2*len(s.all))}
	d.byKey = make(map[string]*Entry, len(s.byKey))
	for _, c := range game.Characters {
		who := d.add(&Entry{Name: c.Name, Kind: Character, ID: c.ID, keys: []string{Key(c.Name)}})
		if c.About != "" {
			who.Lines = []Line{{Text: c.About}}
		}
	}
	for _, npc := range game.NPCs() {
		d.add(&Entry{Name: npc.Name, Kind: events.Person, ID: npc.ID, keys: []string{Key(npc.Name)}})
	}
	for _, who := range d.all {
		d.cast[who.ID] = who
	}
	for _, entry := range s.all {
		d.copyIn(entry)
	}
	d.spellAll()
	return d
}

func (d *Directory) copyIn(entry *Entry) {
	for _, key := range entry.keys {
		if who := d.byKey[key]; who != nil && who.ID != "" && entry.Kind != events.Thread {
			who.Lines, who.Event = slices.Concat(who.Lines, entry.Lines), entry.Event
			for _, aka := range entry.names() {
				d.alias(who, aka)
			}
			return
		}
	}
	twin := d.add(new(*entry))
	twin.Aka = slices.Clone(entry.Aka) // a change of name rewrites that list in place
}

// spellAll lists each whole name, and each short name that only one person has.
func (d *Directory) spellAll() {
	sharing := map[string]int{}
	for _, entry := range d.all {
		for _, key := range entry.keys {
			d.spell(entry, strings.Split(key, " "), false)
		}
		if entry.isSomeone() {
			for _, short := range entry.shortNames() {
				sharing[short]++
			}
		}
	}
	for _, entry := range d.all {
		for i, short := range entry.short {
			if sharing[short] == 1 && d.byKey[short] == nil && entry.isSomeone() {
				d.spell(entry, []string{short}, i > 0) // many a surname is a word: Juniper Vale is not "the vale"
			}
		}
	}
	for _, same := range d.spellings {
		slices.SortStableFunc(same, func(a, b spelling) int { return len(b.keys) - len(a.keys) })
	}
}

func (d *Directory) spell(entry *Entry, keys []string, capital bool) {
	d.spellings[keys[0]] = append(d.spellings[keys[0]], spelling{keys, entry, capital || len(keys) == 1 && commonWords[keys[0]]})
}

func (e *Entry) isSomeone() bool { return e.Kind == events.Person || e.Kind == Character }

// Mention is where a text names an entry, in bytes. It takes in any possessive.
type Mention struct {
	Start, End int
	Entry      *Entry
}

// Mentions returns the names in a text, in order. One may lie inside another, as Corvin does in Corvin's ferry.
func (d *Directory) Mentions(text string) (found []Mention) {
	var buffer [64]word
	words := appendWords(buffer[:0], text)
	for i, first := range words {
		found = appendMentions(found, d.spellings[first.key], text, words, i)
		if stem, owns := strings.CutSuffix(first.key, "s"); owns {
			found = appendMentions(found, d.spellings[stem], text, words, i)
		}
	}
	return found
}

// appendMentions adds those of some spellings that start at the word i.
func appendMentions(found []Mention, spellings []spelling, text string, words []word, i int) []Mention {
	for _, s := range spellings {
		if !s.starts(words[i:]) || s.capital && !s.looksLikeName(text, words, i) {
			continue
		}
		last := words[i+len(s.keys)-1]
		mention := Mention{words[i].start, last.end, s.entry}
		possessive := last.key != s.keys[len(s.keys)-1]
		if !slices.ContainsFunc(found[max(0, len(found)-4):], func(longer Mention) bool { return mention.isPartOf(longer, possessive) }) {
			found = append(found, mention)
		}
	}
	return found
}

// isPartOf keeps "Old Tom" from being a mention of Tom, which "Tom's wife" is.
func (m Mention) isPartOf(longer Mention, possessive bool) bool {
	another := m.Entry.Kind == longer.Entry.Kind || longer.Entry.isSomeone()
	return m.End <= longer.End && (m.Entry == longer.Entry || another && (!possessive || m.End == longer.End))
}

// starts compares the last word first, since many names may share their first.
func (s spelling) starts(words []word) bool {
	if len(words) < len(s.keys) {
		return false
	}
	for i, key := range slices.Backward(s.keys) {
		if rest, ok := strings.CutPrefix(words[i].key, key); !ok || rest != "" && (rest != "s" || i < len(s.keys)-1) {
			return false
		}
	}
	return true
}

// looksLikeName tells "ask Will" and "in the mine" from "we will", "Will he come?" and "it is mine".
func (s spelling) looksLikeName(text string, words []word, i int) bool {
	if !hasCapital(text[words[i].start:]) {
		return !s.entry.isSomeone() && i > 0 && determiners[words[i-1].key]
	}
	opens := i == 0 || strings.ContainsAny(text[words[i-1].end:words[i].start], `.!?:"“`)
	return !opens || i+1 == len(words) || !pronouns[words[i+1].key] || text[words[i].end:words[i+1].start] != " "
}

// Links returns those of a text's [Directory.Mentions] that do not overlap.
func (d *Directory) Links(text string) []Mention {
	end := 0
	return slices.DeleteFunc(d.Mentions(text), func(m Mention) bool {
		if m.Start < end {
			return true
		}
		end = m.End
		return false
	})
}

// Mentioned returns the entries that a move is about or that its words name, each once.
func (d *Directory) Mentioned(move events.Move) (found []*Entry) {
	add := func(entry *Entry) {
		if !slices.Contains(found, entry) {
			found = append(found, entry)
		}
	}
	var buffer [8]string
	texts := buffer[:0]
	for _, subject := range events.Subjects(move.Main().Data) {
		if who := d.cast[subject.ID]; who != nil { // whatever their name was then
			add(who)
		} else {
			texts = append(texts, subject.Name)
		}
	}
	for i := range move {
		texts = events.AppendTexts(texts, move[i].Data)
	}
	for _, text := range texts {
		for _, mention := range d.Mentions(text) {
			add(mention.Entry)
		}
	}
	return found
}

// TextsOf appends all that a search reads of a move: its words, and the names of those whom it is about.
func TextsOf(texts []string, move events.Move) []string {
	for _, subject := range events.Subjects(move.Main().Data) {
		texts = append(texts, subject.Name)
	}
	for i := range move {
		texts = events.AppendTexts(texts, move[i].Data)
	}
	return texts
}
