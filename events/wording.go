package events

import "reflect"

// Wording returns the story text of data (a note, a question, an action, a title, a narration),
// which a rewording replaces in recaps. It returns nil for data that has none.
func Wording(data Data) *string {
	if worded, ok := data.(interface{ wording() *string }); ok {
		return worded.wording()
	}
	return nil
}

// Reworded returns a copy of data, which must have a [Wording], with other text.
func Reworded(data Data, text string) Data {
	value := reflect.New(reflect.TypeOf(data).Elem())
	value.Elem().Set(reflect.ValueOf(data).Elem())
	clone, _ := reflect.TypeAssert[Data](value) // it has the type of data
	*Wording(clone) = text
	return clone
}

func (d *SessionStarted) wording() *string   { return &d.Title }
func (d *SceneStarted) wording() *string     { return &d.Title }
func (d *NoteWritten) wording() *string      { return &d.Text }
func (d *OracleAnswered) wording() *string   { return &d.Question }
func (d *DiceRolled) wording() *string       { return &d.Label }
func (d *CharacterRetired) wording() *string { return &d.Text }
