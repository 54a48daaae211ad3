#!/usr/bin/env bash
# Usage: benches/run.sh PACKAGE [ARGUMENT...]
#
# Runs `benchname run ARGUMENT...` in a package, and compares its time with that of the programs that
# it starts. Wrappers on PATH time those programs; their own start counts against benchname.
# Set BENCHNAME to measure a binary that is already built.
set -euo pipefail
# shellcheck source=benches/prepare.sh
source "$(dirname "$0")/prepare.sh"
cd "${1:?name a package}"
shift

export LC_ALL=C TIMES=$work/times REAL_PATH=$PATH
mkdir "$work/wrappers"
cat >"$work/wrapper" <<'END'
#!/usr/bin/env bash
start=$EPOCHREALTIME
PATH=$REAL_PATH "${0##*/}" "$@"
status=$?
echo "$start $EPOCHREALTIME" >>"$TIMES"
exit $status
END
chmod +x "$work/wrapper"
for program in node make git python3 julia Rscript; do
	ln -s "$work/wrapper" "$work/wrappers/$program"
done

start=$EPOCHREALTIME
PATH=$work/wrappers:$PATH benchname run "$@"
awk -v start="$start" -v end="$EPOCHREALTIME" '{ programs += $2 - $1 }
END {
	total = end - start
	printf "%d programs took %.2f s, and benchname run %.2f s: %.2f%% more\n", NR, programs, total, 100 * (total / programs - 1)
}' "$TIMES"
