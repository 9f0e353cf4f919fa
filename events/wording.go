package events

// Wording returns the story text of data (a note, a question, an action, a title, a narration),
// which a rewording replaces in recaps. It returns nil for data that has none.
func Wording(data Data) *string {
	if worded, ok := data.(interface{ wording() *string }); ok {
		return worded.wording()
	}
	return nil
}

func (d *SessionStarted) wording() *string   { return &d.Title }
func (d *SceneStarted) wording() *string     { return &d.Title }
func (d *NoteWritten) wording() *string      { return &d.Text }
func (d *OracleAnswered) wording() *string   { return &d.Question }
func (d *DiceRolled) wording() *string       { return &d.Label }
func (d *CharacterRetired) wording() *string { return &d.Text }
