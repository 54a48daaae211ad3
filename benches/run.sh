#!/usr/bin/env bash
# Usage: benches/run.sh FILE COUNT [ARGUMENT...]
#
# Edit a package first. This times one plain `node FILE`, and then COUNT times
# `benchname run FILE --against HEAD ARGUMENT...`. For each of those it prints the exit code, the time
# as a share of the plain one, the seconds before the first round, and each change with its verdict.
# Set BENCHNAME to measure a binary that is already built.
set -euo pipefail
file=$(realpath "${1:?name a JavaScript benchmark}") count=${2:?say how often to run it}
shift 2
# shellcheck source=benches/prepare.sh
source "$(dirname "$0")/prepare.sh"
cd "$(dirname "$file")"
export LC_ALL=C

start=$EPOCHREALTIME
node "$file" >/dev/null
plain=$(awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print end - start }')
echo "node: $plain s"

# Prints the time of each line that announces a round.
stamp_rounds() {
	while read -r line; do
		if [[ $line == *"] Running "* ]]; then echo "$EPOCHREALTIME"; fi
	done
}

for ((run = 0; run < count; run++)); do
	start=$EPOCHREALTIME code=0
	benchname run "$file" --against HEAD "$@" 2>&1 >"$work/table" | stamp_rounds >"$work/rounds" || code=$?
	awk -v start="$start" -v end="$EPOCHREALTIME" -v first="$(head -1 "$work/rounds")" -v plain="$plain" -v code="$code" '
		BEGIN { printf "exit %d in %.1f s, %.2f of node, %.2f s before the first round:", code, end - start, (end - start) / plain, first - start }
		match($0, /[-+][0-9.]+% \[.*/) {
			split(substr($0, RSTART), words, / +/)
			printf " %s %s", words[1], words[4] == "no" ? "unchanged" : words[4]
		}
		END { print "" }' "$work/table"
done
