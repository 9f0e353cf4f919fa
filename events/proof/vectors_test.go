package proof_test

import (
	"os"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/retell/retell/events/proof"
)

func TestCutDiceFollowThePublishedVectors(t *testing.T) {
	text, err := os.ReadFile("../../schema/cut-dice.json")
	if err != nil {
		t.Fatal(err)
	}
	var published struct {
		Vectors []struct {
			Name, Seed, Nonce, Commitment string
			Sides, Faces                  []int
			Rejections                    int
		}
	}
	if err := json.Unmarshal(text, &published, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatal(err)
	}
	rejections := 0
	for _, vector := range published.Vectors {
		seed, _ := proof.ParseValue(vector.Seed)
		nonce, _ := proof.ParseValue(vector.Nonce)
		if got := proof.Commit(seed).String(); got != vector.Commitment {
			t.Errorf("%s: the commitment is %s, want %s", vector.Name, got, vector.Commitment)
		}
		for i, sides := range vector.Sides {
			if got := proof.CutFace(seed, nonce, i, sides); got != vector.Faces[i] {
				t.Errorf("%s: die %d shows %d, want %d", vector.Name, i, got, vector.Faces[i])
			}
		}
		rejections += vector.Rejections
	}
	if rejections == 0 {
		t.Error("no vector reaches a value that is passed over as biased")
	}
}
