// Where Emacs finds our package and lsp-mode.

import { readdirSync } from "node:fs";
import { join } from "node:path";

import { EDITORS, required } from "./project.mjs";

/** lsp-mode and what it needs, from the Debian packages that .ci/tools has unpacked. */
function libraries() {
  const unpacked = join(required("BENCHNAME_TOOLS"), "deb");
  return readdirSync(unpacked)
    .filter((name) => /^elpa-[a-z-]+$/.test(name))
    .map((name) => join(unpacked, name, "usr/share/emacs/site-lisp/elpa-src"))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
}

/** The arguments that put them on the load path. */
export function loadPath() {
  return [join(EDITORS, "emacs"), ...libraries()].flatMap((folder) => ["-L", folder]);
}
