package proof_test

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/retell/retell/events/proof"
)

// The leaves with which Certificate Transparency tests RFC 6962, and the published root of each
// number of them, from none to all (github.com/transparency-dev/merkle, testonly/constants.go).
var (
	publishedLeaves = []string{"", "00", "10", "2021", "3031", "40414243", "5051525354555657", "606162636465666768696a6b6c6d6e6f"}
	publishedRoots  = []string{
		"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
		"6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
		"fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125",
		"aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
		"d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7",
		"4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4",
		"76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef",
		"ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
		"5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328",
	}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// memoryLog keeps every node, in the order in which sumdb/tlog numbers them, and every root.
type memoryLog struct {
	bodies [][]byte
	nodes  []proof.Hash
	roots  []proof.Hash // by size
}

func logOf(bodies [][]byte) *memoryLog {
	var tree proof.Tree
	log := &memoryLog{bodies: bodies, roots: []proof.Hash{tree.Root()}}
	for _, body := range bodies {
		log.nodes = tree.Append(log.nodes, body)
		log.roots = append(log.roots, tree.Root())
	}
	return log
}

func publishedLog() *memoryLog {
	var bodies [][]byte
	for _, leaf := range publishedLeaves {
		bodies = append(bodies, must(hex.DecodeString(leaf)))
	}
	return logOf(bodies)
}

// notesLog holds events that decode.
func notesLog(size int) *memoryLog {
	var bodies [][]byte
	for seq := 1; seq <= size; seq++ {
		bodies = append(bodies, fmt.Appendf(nil, `{"seq":%d,"id":"01ARZ3NDEKTSV4RRFFQ69G5FAV","move":%[1]d,"end":%[1]d,`+
			`"time":"2026-03-07T20:14:09.120Z","by":"host","type":"note.written","v":1,"data":{"text":"D&D %[1]d"}}`, seq))
	}
	return logOf(bodies)
}

func (l *memoryLog) ReadHashes(indexes []int64) (hashes []proof.Hash, _ error) {
	for _, index := range indexes {
		hashes = append(hashes, l.nodes[index])
	}
	return hashes, nil
}

func (l *memoryLog) unsigned(size int64) proof.Checkpoint {
	return proof.Checkpoint{Size: size, Root: l.roots[size]}
}

func inHex(hashes []proof.Hash) (spelled []string) {
	for _, hash := range hashes {
		spelled = append(spelled, hex.EncodeToString(hash[:]))
	}
	return spelled
}

func TestPublishedRoots(t *testing.T) {
	if got := inHex(publishedLog().roots); !slices.Equal(got, publishedRoots) {
		t.Errorf("the roots are\n%q, want\n%q", got, publishedRoots)
	}
}

// The paths are drawn from the published nodes by the definitions in RFC 6962, 2.1.1 and 2.1.2.
func TestPublishedPaths(t *testing.T) {
	const (
		leaf1      = "96a296d224f285c67bee93c30f8a309157f0daa35dc5b87e410b78630a09cfc7"
		leaves2to3 = "5f083f0a1a33ca076a95279832580db3e0ef4584bdff1f54c8a360f50de3031e"
		leaves4to5 = "0ebc5d3437fbe2db158b9f126a1d118e308181031d0a949f8dededebc558ef6a"
		leaves6to7 = "ca854ea128ed050b41b35ffc1b87b8eb2bde461e9e3b5596ece6b9d5975a0ae0"
		leaves4to7 = "6b47aaf29ee3c2af9af889bc1fb9254dabd31177f16232dd6aab035ca39bf6e4"
	)
	log := publishedLog()
	receipt := must(proof.ProveEvent(log.unsigned(8), 1, log.bodies[0], log))
	if got, want := inHex(receipt.Path), []string{leaf1, leaves2to3, leaves4to7}; !slices.Equal(got, want) {
		t.Errorf("the path of the first of 8 leaves is %q, want %q", got, want)
	}
	path, _, err := proof.ProveConsistency(log.unsigned(8), 6, log)
	if got, want := inHex(path), []string{leaves4to5, leaves6to7, publishedRoots[4]}; err != nil || !slices.Equal(got, want) {
		t.Errorf("the proof from 6 leaves to 8 is %q, %v; want %q", got, err, want)
	}
}

// rootByTheBook is the recursive definition in RFC 6962, 2.1.
func rootByTheBook(bodies [][]byte) proof.Hash {
	if len(bodies) == 1 {
		return sha256.Sum256(slices.Concat([]byte{0}, bodies[0]))
	}
	split := 1
	for split*2 < len(bodies) {
		split *= 2
	}
	left, right := rootByTheBook(bodies[:split]), rootByTheBook(bodies[split:])
	return sha256.Sum256(slices.Concat([]byte{1}, left[:], right[:]))
}

func TestATreeResumesFromItsPeaksAtAnySize(t *testing.T) {
	bodies, tree := notesLog(140).bodies, &proof.Tree{}
	for i, body := range bodies {
		tree = must(proof.ResumeTree(tree.Size(), tree.Peaks()))
		if tree.Append(nil, body); tree.Root() != rootByTheBook(bodies[:i+1]) {
			t.Fatalf("the root of %d leaves is not that of the definition", i+1)
		}
	}
	for _, size := range []int64{-1, 0, 143} {
		if _, err := proof.ResumeTree(size, tree.Peaks()); err == nil {
			t.Errorf("the peaks of 140 leaves passed for those of %d", size)
		}
	}
}

// spoiled returns a path with each hash in turn altered, left out and doubled, and with one more.
func spoiled(path []proof.Hash) (all [][]proof.Hash) {
	for i := range path {
		altered := slices.Clone(path)
		altered[i][i%tlog.HashSize] ^= 1
		all = append(all, altered, slices.Delete(slices.Clone(path), i, i+1), slices.Insert(slices.Clone(path), i, path[i]))
	}
	return append(all, append(slices.Clone(path), proof.Hash{}))
}

func TestEveryHashOfAConsistencyProofCounts(t *testing.T) {
	const most = 33
	log := notesLog(most)
	for later := int64(1); later <= most; later++ {
		for earlier := int64(1); earlier <= later; earlier++ {
			from, to := log.unsigned(earlier), log.unsigned(later)
			path, root, err := proof.ProveConsistency(to, earlier, log)
			if err != nil || root != from.Root || proof.CheckConsistency(from, to, path) != nil {
				t.Fatalf("%d to %d is not proven: %v", earlier, later, err)
			}
			for _, path := range spoiled(path) {
				requireUnsound(t, proof.CheckConsistency(from, to, path), "rewritten")
			}
			from.Root[0] ^= 1
			requireUnsound(t, proof.CheckConsistency(from, to, path), "rewritten")
		}
	}
}

func TestConsistencyNeedsALogThatGrew(t *testing.T) {
	log := notesLog(8)
	requireUnsound(t, proof.CheckConsistency(log.unsigned(8), log.unsigned(5), nil), "holds only 5")
	_, _, err := proof.ProveConsistency(log.unsigned(5), 8, log)
	requireUnsound(t, err, "holds only 5")
	// On a size like this, sumdb/tlog would never return.
	requireUnsound(t, proof.CheckConsistency(log.unsigned(1), proof.Checkpoint{Size: 1<<63 - 1}, log.nodes), "rewritten")
}

func TestNoProofIsMadeFromWrongHashes(t *testing.T) {
	log := notesLog(8)
	log.nodes[tlog.StoredHashIndex(2, 1)][0] ^= 1
	_, _, err := proof.ProveConsistency(log.unsigned(8), 3, log)
	requireUnsound(t, err, "retell verify")
	_, err = proof.ProveEvent(log.unsigned(8), 1, log.bodies[0], log)
	requireUnsound(t, err, "retell verify")
}
