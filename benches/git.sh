#!/usr/bin/env bash
# Times the hook's command on one staged file, and `check --since` on files that were renamed and
# edited, in a repository that it makes from a copy of a folder of stdlib packages.
#
#   benches/git.sh FOLDER
#
# Needs git, hyperfine and jq. Set BENCHNAME to measure a binary that is already built.
set -euo pipefail
folder=$(cd "${1:?usage: benches/git.sh FOLDER}" && pwd)
# shellcheck source=benches/prepare.sh
source "$(dirname "$0")/prepare.sh"

mkdir "$work/repository"
tar -C "$folder" --exclude .git -c . | tar -C "$work/repository" -x
cd "$work/repository"
chmod -R u+w .
git init --quiet
git add --all --force
git -c user.name=bench -c user.email=bench@example.org -c gc.auto=0 commit --quiet --message Start
benchname list --format json 2>/dev/null | jq -r .path | uniq | grep '\.js$' >"$work/files"

file=$(sed -n "$(($(wc -l <"$work/files") / 2 + 1))p" "$work/files")
echo '// edited' >>"$file"
git add "$file"
for options in '--staged' '--staged --since HEAD'; do
	echo "check $options, on $file: $(median 30 "benchname check $options") ms"
done

for count in 1000 2000 4000; do
	git reset --quiet --hard
	head -n "$count" "$work/files" | while read -r file; do
		mv "$file" "${file%.js}.moved.js"
		echo '// edited' >>"${file%.js}.moved.js"
	done
	git add --all
	echo "check --since HEAD, with up to $count files renamed and edited: $(median 5 'benchname check --since HEAD') ms"
done
