#!/usr/bin/env bash
# Times `benchname results` on 100 MB of TAP against `jq -c .` on the records that it wrote, and
# measures its memory. Fails unless it is faster than jq and stays under 30 MB. Then times `compare`
# on all of that input against a tenth of it.
# Needs hyperfine, jq and GNU time. Set BENCHNAME to measure a binary that is already built.
set -euo pipefail
# shellcheck source=benches/prepare.sh
source "$(dirname "$0")/prepare.sh"
cd "$work"

# Each copy of the recorded output names another operation, so that memory would show any name
# that is kept.
awk '{ lines[NR] = $0 }
END {
	for (copy = 0; size < 100e6; copy++) {
		for (i = 1; i <= NR; i++) {
			line = lines[i]
			at = index(line, "daxpy")
			if (at) line = substr(line, 1, at + 4) copy substr(line, at + 5)
			print line
			size += length(line) + 1
		}
	}
}' "$root/tests/fixtures/tap/daxpy.tap" >input.tap

env time -f %M -o memory benchname results --format json input.tap >records.json
repeats=$(grep -c '^ok ' input.tap)
if [[ $(grep -c '"ok":true' records.json) != "$repeats" ]]; then
	echo "error: the records do not match the $repeats repeats of the input" >&2
	exit 1
fi
hyperfine --shell none --runs 5 --output pipe --export-json times.json \
	'benchname results --format json input.tap' 'jq -c . records.json'

jq -r --argjson bytes "$(wc -c <input.tap)" --argjson kib "$(<memory)" '
	def two: . * 100 | round / 100;
	[.results[].median] as [$ours, $jq] | ($kib * 1024 / 1e6) as $mb
	| "\($bytes / 1e6 | two) MB of TAP: \($ours | two) s, in \($mb | two) MB of memory",
	  "jq -c . on the records: \($jq | two) s; ratio \($ours / $jq | two)",
	  if $ours < $jq and $mb < 30 then empty else "error: over the limit\n" | halt_error(1) end
' times.json

# Many names with one run each, and then many runs of a few names.
head -n "$(($(wc -l <input.tap) / 10))" input.tap >names-1.tap
mv input.tap names-10.tap
for _ in {1..200}; do cat "$root/tests/fixtures/tap/daxpy-before.tap"; done >runs-1.tap
for _ in {1..10}; do cat runs-1.tap; done >runs-10.tap
hyperfine --shell none --runs 5 --output pipe --export-json times.json \
	'benchname compare '{names-1.tap,names-10.tap,'runs-1.tap runs-1.tap','runs-10.tap runs-10.tap'} >/dev/null
jq -r '[.results[].median] | [.[1] / .[0], .[3] / .[2]] | map(. * 10 | round / 10)
	| "compare: ten times the names take \(.[0]) times the time, and ten times the runs \(.[1])"' times.json
