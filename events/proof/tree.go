// Package proof lets anyone check a campaign's record with only its public key.
//
// The bodies of the events are the leaves of an RFC 6962 Merkle tree: event n is leaf n − 1.
// A checkpoint (C2SP tlog-checkpoint) is the tree's size and root in a signed note:
//
//	retell/<campaign id>
//	<size>
//	<root, in base64>
//
//	— retell/<campaign id> <Ed25519 signature, in base64>
//
// A receipt (C2SP tlog-proof) is one event, its path to the root, and a checkpoint.
// Cut dice are faces made from a seed that the host committed to and a nonce that a player chose.
//
// Other programs need only what parses and checks. [Tree], [Signer] and what makes proofs are exported
// for retell's own packages.
package proof

import (
	"crypto/sha256"
	"errors"
	"math/bits"
	"slices"

	"golang.org/x/mod/sumdb/tlog"
)

// Hash is a leaf or a node of the tree.
type Hash = tlog.Hash

// Tree is the right edge of a Merkle tree: all that is needed to extend it and to find its root.
// The zero value is the empty tree.
type Tree struct {
	size  int64
	peaks []Hash // roots of the complete subtrees, largest first
}

// ResumeTree returns the tree of the given size whose [Tree.Peaks] these are.
func ResumeTree(size int64, peaks []byte) (*Tree, error) {
	if size < 0 || len(peaks) != bits.OnesCount64(uint64(size))*tlog.HashSize {
		return nil, errors.New("the stored edge of the tree does not fit its size")
	}
	tree := &Tree{size: size}
	for peak := range slices.Chunk(peaks, tlog.HashSize) {
		tree.peaks = append(tree.peaks, Hash(peak))
	}
	return tree, nil
}

// Size returns the number of leaves.
func (t *Tree) Size() int64 { return t.size }

// Peaks returns the tree's edge, for [ResumeTree].
func (t *Tree) Peaks() []byte {
	all := make([]byte, 0, len(t.peaks)*tlog.HashSize)
	for _, peak := range t.peaks {
		all = append(all, peak[:]...)
	}
	return all
}

// Append adds a body. It appends to nodes the hashes that this completes: the leaf, then each
// subtree that now is full, so that the hash at index i is of level i.
func (t *Tree) Append(nodes []Hash, body []byte) []Hash {
	hash := tlog.RecordHash(body)
	nodes = append(nodes, hash)
	for n := t.size; n&1 == 1; n >>= 1 {
		last := len(t.peaks) - 1
		hash = tlog.NodeHash(t.peaks[last], hash)
		t.peaks = t.peaks[:last]
		nodes = append(nodes, hash)
	}
	t.peaks = append(t.peaks, hash)
	t.size++
	return nodes
}

// Root returns the hash of the whole tree.
func (t *Tree) Root() Hash {
	if t.size == 0 {
		return sha256.Sum256(nil)
	}
	root := t.peaks[len(t.peaks)-1]
	for _, peak := range slices.Backward(t.peaks[:len(t.peaks)-1]) {
		root = tlog.NodeHash(peak, root)
	}
	return root
}
