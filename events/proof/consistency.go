package proof

import (
	"golang.org/x/mod/sumdb/tlog"

	"github.com/retell/retell/schema"
)

// ProveConsistency returns the RFC 6962 proof that a checkpoint's log begins with its own first size
// events, and the root of those. It fails if the hashes do not lead to the checkpoint's root.
func ProveConsistency(checkpoint Checkpoint, size int64, hashes tlog.HashReader) (path []Hash, root Hash, err error) {
	if size < 1 || size > checkpoint.Size {
		return nil, root, shorter(size, checkpoint.Size)
	}
	if path, err = tlog.ProveTree(checkpoint.Size, size, hashes); err != nil {
		return nil, root, err
	}
	if root, err = tlog.TreeHash(size, hashes); err != nil {
		return nil, root, err
	}
	if CheckConsistency(Checkpoint{Size: size, Root: root}, checkpoint, path) != nil {
		return nil, root, errHashes
	}
	return path, root, nil
}

// CheckConsistency reports whether the later log is the earlier one with nothing changed, and only
// events added. The caller checks both signatures.
func CheckConsistency(earlier, later Checkpoint, path []Hash) error {
	if earlier.Size > later.Size {
		return shorter(earlier.Size, later.Size)
	}
	if later.Size > schema.MaxTreeSize || tlog.CheckTree(path, later.Size, later.Root, earlier.Size, earlier.Root) != nil {
		return Unsound(0, "history was rewritten: the first %d events of this log are not the ones that the earlier checkpoint signs",
			earlier.Size)
	}
	return nil
}

func shorter(earlier, later int64) error {
	return Unsound(0, "the checkpoint signs %d events, and this log holds only %d: it is an older copy, or its end was cut off",
		earlier, later)
}
