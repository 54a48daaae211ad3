#!/usr/bin/env bash
# Times `benchname check` on a folder of stdlib packages, side by side with ast-grep, ESLint, `words`
# and `list --expand`, then on single files, and on ten times the input.
#
#   benches/check.sh FOLDER
#
# Needs hyperfine, jq, GNU time and npm. Set BENCHNAME to measure a binary that is already built.
set -euo pipefail
folder=$(cd "${1:?usage: benches/check.sh FOLDER}" && pwd)
# shellcheck source=benches/prepare.sh
source "$(dirname "$0")/prepare.sh"
npm install --silent --prefix "$work" @ast-grep/cli@0.51 eslint@9
# The package's launcher is a Node script, whose start is not ast-grep's time.
find "$work"/node_modules/@ast-grep/cli-* -name ast-grep -type f -exec cp {} "$work/ast-grep" \; -quit
PATH=$work:$work/node_modules/.bin:$PATH

# stdlib's own rule against concatenated names, and nothing else.
cat >"$work/eslint.config.js" <<'END'
const selector = 'CallExpression[callee.name="bench"] > BinaryExpression:first-child';
module.exports = [
	{ ignores: [ '!**/node_modules/' ] },
	{
		languageOptions: { sourceType: 'commonjs' },
		linterOptions: { noInlineConfig: true },
		rules: { 'no-restricted-syntax': [ 'error', selector ] },
	},
];
END

# The median times of two commands that take turns, so that a busy moment hits both alike.
in_turns() {
	for _ in $(seq "$1"); do
		echo "[$(median 1 "$2" 0), $(median 1 "$3" 0)]"
	done | jq -rs 'transpose | map(sort | .[length / 2 | floor]) | join(" ")'
}

ratio() {
	jq -n "$1 / $2 * 100 | round / 100"
}

cd "$folder"
read -r ours peer < <(in_turns 9 'benchname check' \
	"ast-grep run -l js -p 'bench(\$A, \$\$\$)' --globs '**/benchmark/**/*.js' --files-with-matches .")
eslint=$(median 1 "eslint --quiet --config $work/eslint.config.js '**/benchmark/**/*.js'" 0)
env time -q -f %M -o "$work/memory" benchname check 2>&1 >/dev/null | head -n 1 || true
echo "check: $ours ms, in $(ratio "$(<"$work/memory") * 1024" 1e6) MB"
echo "$(ast-grep --version): $peer ms; check takes $(ratio "$ours" "$peer") of that"
echo "ESLint $(eslint --version): $eslint ms; check is $(ratio "$eslint" "$ours") times as fast"

read -r words ours < <(in_turns 3 'benchname words' 'benchname check')
echo "words: $words ms, $(ratio "$words" "$ours") of the time of check"

read -r expand ours < <(in_turns 3 'benchname list --expand' 'benchname check')
env time -q -f %M -o "$work/memory" benchname list --expand &>/dev/null
echo "list --expand: $(ratio "$expand" "$ours") of the time of check, in $(ratio "$(<"$work/memory") * 1024" 1e6) MB"

# One file of each package: a quick time for all, and a careful one for the median and the slowest.
benchname list --format json 2>/dev/null | jq -r .path | uniq | xargs -d '\n' wc -c | grep -v ' total$' >"$work/sizes"
awk '{ package = $2; sub(/\/benchmark\/.*/, "", package); file[package] = $2 }
	END { for (package in file) print file[package] }' "$work/sizes" >"$work/packages"
time_each() {
	while read -r file; do
		echo "$(median "$1" "benchname check '$file'") $file"
	done | sort -n
}
time_each 1 <"$work/packages" | cut -d ' ' -f 2- >"$work/by-time"
count=$(wc -l <"$work/packages")
echo "one file, in ms, the median of $count packages: $(sed -n "$(((count + 1) / 2))p" "$work/by-time" | time_each 30)"
echo "one file, in ms, the slowest package: $(tail -n 10 "$work/by-time" | time_each 30 | tail -n 1)"

mkdir "$work/tenfold"
for copy in {1..10}; do
	cp -R "$folder" "$work/tenfold/$copy"
done
sync
read -r once tenfold < <(in_turns 1 "benchname check $work/tenfold/1" "benchname check $work/tenfold")
echo "ten times the files: $(ratio "$tenfold" "$once") times the time"

read -r bytes largest < <(sort -n "$work/sizes" | tail -n 1)
# Each copy has identifiers and names of its own, so that it adds work of the same kind.
cp "$largest" "$work/once.${largest##*.}"
for copy in {1..10}; do
	sed -E "s/\b(benchmark[0-9]*|main|NAME|print_[a-z]+)\b/\1_$copy/g; s/(define NAME_$copy \"[^\"]*)/\1$copy/" "$largest"
done >"$work/tenfold.${largest##*.}"
once=$(median 30 "benchname check $work/once.${largest##*.}")
echo "ten times $largest ($bytes bytes): $(ratio "$(median 30 "benchname check $work/tenfold.${largest##*.}")" "$once") times the time"

# How the time of `check OPTION...` grows with a file that repeats a statement, with a number for `&`.
growth() {
	local what=$1 statement=$2 count
	shift 2
	for count in 1000 10000; do
		seq "$count" | sed "s/.*/$statement/" | tr -d '\n' | tr '|' '\n' >"$work/bench$count.js"
	done
	read -r once tenfold < <(in_turns 5 "benchname check $* $work/bench1000.js" "benchname check $* $work/bench10000.js")
	echo "ten times the $what: $(ratio "$tenfold" "$once") times the time"
}
growth 'findings on one line' "bench( 'a::b&::c', f );"
growth 'parameter names, with fixes' "bench( 'a::b::c:p&x=1,length=2', f );|" --diff --unsafe-fixes
