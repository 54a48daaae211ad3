import { join } from "node:path";
import { test } from "node:test";

import { EDITORS, Project, RENAMED, RENAMED_BY_TYPESCRIPT, REORDERED } from "./support/project.mjs";

function scenario(title, name, ...changes) {
  test(`Neovim ${title}`, (t) => {
    const project = new Project(t);
    const script = join(EDITORS, "tests/neovim/scenarios.lua");
    project.run("nvim", ["--headless", "--clean", "-n", "-l", script, join(EDITORS, "neovim"), name]);
    project.assertChanged(...changes);
  });
}

scenario("shows the diagnostic and the hover, and applies the fix", "fix", REORDERED);
scenario("checks all seven languages with one server", "languages");
scenario("takes settings", "settings");
scenario("renames across files, and leaves a second server its features", "beside", RENAMED, RENAMED_BY_TYPESCRIPT);
