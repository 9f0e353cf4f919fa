package projections

import (
	"slices"

	"github.com/retell/retell/events"
)

// Seat is a place at the live table.
type Seat struct {
	events.Ref
	Role       events.Role `json:"role"`
	Characters []events.ID `json:"characters"`
	Ended      bool        `json:"ended,omitzero"` // revoked, or left behind by an import
}

// Seats is every seat that there has been. It follows the whole log: no rewind changes it.
type Seats []Seat

// Find returns the seat with this id, ended or not.
func (s Seats) Find(id events.ID) (Seat, bool) {
	if i := s.index(id); i >= 0 {
		return s[i], true
	}
	return Seat{}, false
}

// Live returns the seats that have not ended.
func (s Seats) Live() Seats {
	return slices.DeleteFunc(slices.Clone(s), func(seat Seat) bool { return seat.Ended })
}

// With returns the seats after an event, and leaves s as it is.
func (s Seats) With(e *events.Event) Seats {
	switch d := e.Data.(type) {
	case *events.SeatAdded:
		return append(slices.Clip(s), Seat{Ref: d.Seat, Role: d.Role, Characters: idsOf(d.Characters)})
	case *events.SeatAssigned:
		return s.changed(d.Seat.ID, func(seat *Seat) { seat.Characters = idsOf(d.Characters) })
	case *events.SeatRevoked:
		return s.changed(d.Seat.ID, func(seat *Seat) { seat.Ended = true })
	case *events.CharacterAdded:
		if e.Origin == nil { // an amendment's copy does not give back a character who has changed hands
			return s.changed(e.By, func(seat *Seat) { seat.Characters = append(slices.Clip(seat.Characters), d.Who.ID) })
		}
	case *events.CampaignContinued:
		s = slices.Clone(s)
		for i := range s {
			s[i].Ended = true
		}
	}
	return s
}

func idsOf(refs []events.Ref) (ids []events.ID) {
	for _, ref := range refs {
		ids = append(ids, ref.ID)
	}
	return ids
}

func (s Seats) index(id events.ID) int {
	return slices.IndexFunc(s, func(seat Seat) bool { return seat.ID == id })
}

func (s Seats) changed(id events.ID, change func(*Seat)) Seats {
	if i := s.index(id); i >= 0 {
		s = slices.Clone(s)
		change(&s[i])
	}
	return s
}
