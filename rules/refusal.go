package rules

import (
	"fmt"
	"strings"
)

// Code tells programs why a move was refused.
type Code string

// The reasons for a refusal.
const (
	Illegal   Code = "illegal"   // the rules do not allow it as things stand
	Unknown   Code = "unknown"   // a name, a phrase or an event matches nothing, or several things
	Invalid   Code = "invalid"   // it could never be right, such as a 7 on a d6
	Limit     Code = "limit"     // it is past one of the limits
	Forbidden Code = "forbidden" // the seat lacks the right
	Conflict  Code = "conflict"  // it was made for a table that has since moved on
)

// Refusal says why a move was not made. Nothing was recorded.
type Refusal struct {
	Code    Code
	Message string // for people: the cause and the remedy
}

func (r *Refusal) Error() string { return r.Message }

// Refuse returns a [*Refusal] with this code and a formatted message.
func (c Code) Refuse(format string, args ...any) error {
	return &Refusal{Code: c, Message: fmt.Sprintf(format, args...)}
}

// Spoken returns a verb as it is typed: "hope spend" for "hope.spend".
func Spoken(verb string) string { return strings.ReplaceAll(verb, ".", " ") }
