# Sourced by the checks beside it. It goes to the repository's root, and sets
#   $one, $two  a commit with each release's names
#   $work       an empty folder. It is removed at the end, and background jobs are stopped
set -euo pipefail
cd "$(dirname "$0")/../.."

one=a575e9a68546d4d9c29944dee84d5f1eb1dae98a
two=e4ceb515f3c68f8abdf5e04c98435a19b8848728
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$work"' EXIT

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

# source_of COMMIT sets $released to its source, which is kept between runs so that Go's build cache serves.
source_of() {
	released=${XDG_CACHE_HOME:-$HOME/.cache}/retell-ci/$1
	if [[ ! -d $released ]]; then
		git archive -o "$work/source.tar" "$1" || fail "this clone lacks the commit $1: run git fetch --unshallow"
		mkdir -p "$released.part"
		tar -xf "$work/source.tar" -C "$released.part"
		mv "$released.part" "$released"
	fi
}
