package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/schema"
)

// formula is a free roll's notation:
//
//	formula = term { ("+" | "-") term }
//	term    = number | [number] "d" (number | "%") [("kh" | "kl" | "k") [number]]
type formula struct {
	spelled  string
	terms    []term
	modifier int
}

type term struct {
	count, sides, keep int
	lowest, minus      bool
}

func parseNotation(typed string) (formula, error) {
	if err := Name("the notation", &typed); err != nil {
		return formula{}, err
	}
	notDice := Invalid.Refuse("%s is not dice notation: write it like 2d6+1, d%%, 2d20kl1 or 4d6kh3; "+
		"a character rolls with `check` or `task`", names.Quoted(typed))
	var f formula
	signs := strings.NewReplacer("−", "-", "–", "-")
	for rest, dice := signs.Replace(strings.ToLower(typed)), 0; rest != ""; {
		sign := ""
		if f.spelled != "" { // only a sign can have ended the term before
			sign, rest = rest[:1], rest[1:]
		}
		end := strings.IndexAny(rest+"+", "+-")
		word := strings.TrimSpace(rest[:end])
		f.spelled, rest = f.spelled+sign+word, rest[end:]
		if n, ok := number(word, -1); ok && n >= 0 {
			if f.modifier += n; sign == "-" {
				f.modifier -= 2 * n
			}
			if err := Within("the modifier", f.modifier, -schema.MaxNumber, schema.MaxNumber); err != nil {
				return f, err
			}
			continue
		}
		t, ok := parseTerm(word)
		if !ok {
			return f, notDice
		}
		t.minus, dice = sign == "-", dice+t.count
		if err := t.check(dice); err != nil {
			return f, err
		}
		f.terms = append(f.terms, t)
	}
	if len(f.terms) == 0 {
		return f, notDice
	}
	return f, nil
}

func parseTerm(word string) (term, bool) {
	count, rest, isDice := strings.Cut(word, "d")
	sides, keep, keeps := strings.Cut(rest, "k")
	if sides == "%" {
		sides = "100"
	}
	var (
		t                        term
		countOK, sidesOK, keepOK bool
	)
	if keep, t.lowest = strings.CutPrefix(keep, "l"); !t.lowest {
		keep = strings.TrimPrefix(keep, "h")
	}
	t.count, countOK = number(count, 1)
	t.sides, sidesOK = number(sides, -1)
	if t.keep, keepOK = number(keep, 1); !keeps {
		t.keep = t.count
	}
	return t, isDice && countOK && sidesOK && keepOK && t.sides >= 0
}

// number reads digits alone. A number too large to hold reads as one that is past every limit.
func number(digits string, ifEmpty int) (int, bool) {
	if digits == "" {
		return ifEmpty, true
	}
	n, _ := strconv.ParseUint(digits, 10, 30)
	return int(n), strings.Trim(digits, "0123456789") == ""
}

func (t term) check(diceSoFar int) error {
	switch {
	case diceSoFar > schema.MaxDice:
		return Limit.Refuse("that is more than the limit of 1,000 dice in a roll")
	case t.sides > schema.MaxSides:
		return Limit.Refuse("that die is past the limit of 1,000 sides")
	}
	return cmp.Or(Within("the number of dice", t.count, 1, schema.MaxDice),
		Within("the number of sides", t.sides, 1, schema.MaxSides), Within("the number of dice kept", t.keep, 1, t.count))
}

func (f formula) sides() []int {
	var sides []int
	for _, t := range f.terms {
		sides = append(sides, Dice(t.count, t.sides)...)
	}
	return sides
}

// mark says of each die whether it is dropped or subtracted.
func (f formula) mark(dice []events.Die) {
	for _, t := range f.terms {
		best := make([]*events.Die, t.count)
		for i := range best {
			best[i] = &dice[i]
		}
		slices.SortStableFunc(best, func(a, b *events.Die) int {
			if t.lowest {
				return a.Face - b.Face
			}
			return b.Face - a.Face
		})
		for rank, die := range best {
			die.Dropped, die.Minus = rank >= t.keep, t.minus
		}
		dice = dice[t.count:]
	}
}
