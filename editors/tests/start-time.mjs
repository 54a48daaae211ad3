// See editors/start-time.

import { cpSync } from "node:fs";
import { join } from "node:path";

import { buildVsix, startVscode } from "./support/code-server.mjs";
import { loadPath } from "./support/emacs.mjs";
import { EDITORS, Project } from "./support/project.mjs";
import { startInTerminal } from "./support/terminal.mjs";

const [folder, file, ...chosen] = process.argv.slice(2);

function emacs(project, start) {
  const setup = `(progn (require 'benchname) (find-file ${JSON.stringify(file)}) ${start})`;
  return () => startInTerminal(project, "emacs", "-Q", "--no-window-system", ...loadPath(), "--eval", setup).sees(/Flymake\[0 1/);
}

/** Each prepares an editor, and gives the step to time. */
const editors = {
  neovim(project) {
    cpSync(join(EDITORS, "neovim"), join(project.home, ".config/nvim"), { recursive: true });
    return () => startInTerminal(project, "nvim", "-n", "--cmd", "lua vim.lsp.enable('benchname')", file).sees(/W:1/);
  },
  helix(project) {
    cpSync(join(EDITORS, "helix"), join(project.home, ".config/helix"), { recursive: true });
    return () => startInTerminal(project, "hx", file).sees(/● 1/);
  },
  eglot: (project) => emacs(project, "(benchname-setup-eglot) (call-interactively 'eglot)"),
  "lsp-mode": (project) =>
    emacs(
      project,
      `(setq lsp-auto-guess-root t lsp-client-packages nil lsp-diagnostics-provider :flymake lsp-enable-snippet nil)
       (mapc 'require '(lsp-mode lsp-completion lsp-diagnostics lsp-headerline lsp-lens lsp-modeline))
       (benchname-setup-lsp-mode) (lsp)`,
    ),
  async vscode(project) {
    const { page, open } = await startVscode(project, buildVsix(project), { flags: ["--disable-workspace-trust"] });
    return async () => {
      await open({ openFile: file });
      await page.locator(".squiggly-warning").waitFor();
    };
  },
};

for (const name of chosen.length > 0 ? chosen : Object.keys(editors)) {
  let cleanUp;
  const project = new Project({ after: (step) => (cleanUp = step) });
  project.root = folder;
  // Without TypeScript's server.
  project.env.PATH = `${join(project.home, "bin")}:${process.env.PATH}`;
  try {
    const launch = await editors[name](project);
    const start = performance.now();
    await launch();
    console.log(`${name}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  } finally {
    await cleanUp();
  }
}
