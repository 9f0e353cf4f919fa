package proof

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"github.com/retell/retell/events"
)

// Value is a seed, a nonce or a commitment.
type Value [32]byte

// NewValue returns a fresh seed or nonce.
func NewValue() Value {
	var v Value
	_, _ = rand.Read(v[:]) // never fails
	return v
}

// ParseValue reads 64 lower-case hexadecimal digits.
func ParseValue(text string) (Value, bool) {
	raw, err := hex.DecodeString(text)
	if err != nil || len(raw) != len(Value{}) || hex.EncodeToString(raw) != text {
		return Value{}, false
	}
	return Value(raw), true
}

func (v Value) String() string { return hex.EncodeToString(v[:]) }

// Commit returns the commitment that binds the host to a seed without showing it.
func Commit(seed Value) Value {
	return sha256.Sum256(slices.Concat([]byte("retell/v1/commit\x00"), seed[:]))
}

// CutFace returns the face of a move's die number index, counted from 0 over its cut dice:
// the roller's pool, then the other side's.
func CutFace(seed, nonce Value, index, sides int) int {
	prefix := binary.BigEndian.AppendUint32(slices.Concat([]byte("retell/v1/die\x00"), seed[:], nonce[:]), uint32(index))
	fair := 1<<32 - 1<<32%uint64(sides) // values from here up would favour the low faces
	for try := uint32(0); ; try++ {
		sum := sha256.Sum256(binary.BigEndian.AppendUint32(prefix, try))
		if x := uint64(binary.BigEndian.Uint32(sum[:])); x < fair {
			return int(x%uint64(sides)) + 1
		}
	}
}

// CheckCut reports whether a move's drawn dice follow from its recorded nonce and from the seed
// behind the commitment that was open before it.
func CheckCut(move events.Move, commitment string) error {
	at, cut := move.Main().Seq, move[0].Cut
	if cut == nil {
		return Unsound(at, "it records no seed and nonce for its dice")
	}
	seed, seedOK := ParseValue(cut.Seed)
	nonce, nonceOK := ParseValue(cut.Nonce)
	if _, nextOK := ParseValue(cut.Next); !seedOK || !nonceOK || !nextOK {
		return Unsound(at, "its seed, nonce and next commitment must each be 64 hexadecimal digits")
	}
	if Commit(seed).String() != commitment {
		return Unsound(at, "its seed is not the one that the host had committed to")
	}
	index := 0
	for _, die := range slices.Concat(move.Pools()...) {
		if die.Source == events.Entered {
			continue
		}
		if die.Source != events.CutDie || die.Sides < 1 || die.Face != CutFace(seed, nonce, index, die.Sides) {
			return Unsound(at, "drawn die %d shows %d, which does not follow from the seed and the nonce", index+1, die.Face)
		}
		index++
	}
	if index == 0 {
		return Unsound(at, "it spends a seed and draws no die")
	}
	return nil
}
