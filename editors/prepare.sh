# shellcheck shell=bash
# Sourced by the scripts beside it: moves to the repository's root, and defines what they share.

[[ -z ${BENCHNAME_BINARY-} ]] || BENCHNAME_BINARY=$(realpath "$BENCHNAME_BINARY")
[[ -z ${BENCHNAME_TOOLS-} ]] || BENCHNAME_TOOLS=$(realpath -m "$BENCHNAME_TOOLS")
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
export BENCHNAME_TOOLS=${BENCHNAME_TOOLS:-$PWD/target/tools}

need_programs() {
	local bin
	bin=$(.ci/tools "$@")
	PATH=$bin:$PATH
}

need_node_modules() {
	local folder
	for folder in editors editors/vscode; do
		[[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
			(cd "$folder" && npm ci --ignore-scripts --loglevel error)
	done
}

need_binary() {
	if [[ -z ${BENCHNAME_BINARY-} ]]; then
		cargo build --locked --bin benchname
		BENCHNAME_BINARY=$(realpath "${CARGO_TARGET_DIR:-target}/debug/benchname")
	fi
	export BENCHNAME_BINARY
}

need_vscode() {
	need_programs conda:code-server=4.114 apt:chromium
	export CODE_SERVER=$BENCHNAME_TOOLS/conda/code-server-4.114
}
