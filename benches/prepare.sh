# shellcheck shell=bash
# Sourced by the scripts beside it. Sets `root` to the repository and `work` to a temporary folder, and
# puts the binary to measure on PATH: $BENCHNAME, or else a new release build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if [[ -z ${BENCHNAME:-} ]]; then
	cargo build --release --quiet --manifest-path "$root/Cargo.toml"
	BENCHNAME=${CARGO_TARGET_DIR:-$root/target}/release/benchname
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$BENCHNAME" "$work/benchname"
PATH=$work:$PATH

# `median RUNS COMMAND [WARMUPS]` prints the median time of a command in milliseconds. Findings are no
# failure, but exit code 2 is.
median() {
	hyperfine --shell none --ignore-failure --warmup "${3:-1}" --runs "$1" --export-json "$work/times.json" "$2" &>/dev/null
	jq -e '.results[0] | select(.exit_codes | max < 2) | .median * 10000 | round / 10' "$work/times.json"
}
