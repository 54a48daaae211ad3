import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { eventually } from "./support/eventually.cjs";
import { EDITORS, NEW_BENCHMARK, Project, RENAMED, RENAMED_BY_TYPESCRIPT, REORDERED } from "./support/project.mjs";
import { addRunnable, AWKWARD, slowDown, TABLE, VERDICT } from "./support/runnable.mjs";
import { startInTerminal } from "./support/terminal.mjs";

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
scenario("shows findings in closed files", "closed");
scenario("shows the findings of a package whose package.json alone is open", "manifest");
scenario("follows the disk with no file event", "disk", RENAMED);
scenario("takes settings", "settings");
scenario("has no triggers beside a plugin that would apply them to every server", "plugins");
scenario("renames across files, and leaves a second server its features", "beside", RENAMED, RENAMED_BY_TYPESCRIPT);

test("Neovim runs a benchmark from its lens, and saves it before comparing with HEAD", async (t) => {
  const project = new Project(t, AWKWARD);
  const setup = `set runtimepath^=${join(EDITORS, "neovim").replaceAll(" ", "\\ ")} | lua vim.lsp.enable('benchname')`;
  const nvim = startInTerminal(project, "nvim", "--clean", "-n", "--cmd", setup, addRunnable(project));
  const choose = async (number) => {
    await nvim.sees(/Run.*Compare with HEAD *\nprint\("# python/);
    nvim.type("3Ggrx");
    await nvim.sees(/2: Compare with HEAD/);
    nvim.press(number, "Enter");
  };
  await choose("1");
  await nvim.sees(TABLE);
  nvim.press("C-w", "p");
  nvim.type("ggf8r2");
  await nvim.sees(/RATE = 200/);
  await choose("2");
  await nvim.sees(VERDICT);
  assert.doesNotMatch(nvim.screen(), TABLE);

  const runs = slowDown(project);
  for (const count of [1, 2]) {
    nvim.press("C-w", "p");
    await choose("1");
    await runs.isRunning(count);
  }
  await nvim.sees(/CTRL-C in this window cancels/);
  nvim.press("C-c");
  await runs.hasEnded();
});

/** Neovim in a terminal, with `servers` attached to the benchmark, in insert mode on a new line. */
async function startTyping(project, ...servers) {
  const init = join(EDITORS, "tests/neovim/typist.lua");
  const setup = `set runtimepath^=${join(EDITORS, "neovim").replaceAll(" ", "\\ ")} | let g:servers = ${JSON.stringify(servers)}`;
  const nvim = startInTerminal(project, "nvim", "--clean", "-n", "--cmd", setup, "-u", init, project.benchmark);
  await nvim.sees(new RegExp(`attached: ${servers.length}`));
  nvim.type("14Go");
  await nvim.sees(/-- INSERT --/);
  return nvim;
}

test("Neovim shows no error while a name is typed, and a mistake once it is saved", async (t) => {
  const project = new Project(t);
  const nvim = await startTyping(project, "benchname");
  const errors = () => readFileSync(join(project.home, "errors"), "utf8");
  await nvim.typeKeyByKey(NEW_BENCHMARK);
  nvim.press("C-o", "F", "'");
  await nvim.typeKeyByKey(",len=1");
  assert.equal(errors(), "");
  await nvim.dismiss(/-- INSERT --/);
  await nvim.enter(":write");
  await eventually(() => assert.deepEqual(new Set(errors().trim().split("\n")), new Set(["duplicate-parameter"])));
});

test("Neovim completes a whole name, a parameter with its argument, and inside a word", async (t) => {
  const nvim = await startTyping(new Project(t), "benchname");
  const accept = async (entry, result) => {
    nvim.press("C-x", "C-o");
    await nvim.sees(entry);
    nvim.press("C-n", "C-y");
    await nvim.sees(result);
  };
  await nvim.typeKeyByKey("bench( ");
  await accept(/len=%d,dtype=%s', pkg, len, dt \) +Snippet/, /-- SELECT --/);
  nvim.type("n");
  await nvim.sees(/bench\( format\( '%s:len=%d,dtype=%s', pkg, n, dt \)/);
  nvim.press("C-o", "F", "'");
  await nvim.typeKeyByKey(",ndi");
  await accept(/ndims +Property/, /'%s:len=%d,dtype=%s,ndims=%d', pkg, n, dt, ndims \) *\n/);
  await nvim.dismiss(/-- SELECT --/);
  await nvim.enter("/ims=");
  nvim.press("i");
  await accept(/ndims +Property/, /'%s:len=%d,dtype=%s,ndims=%d', pkg, n, dt, ndims \) *\n/);
});

for (const servers of [["typescript"], ["typescript", "benchname"]]) {
  test(`Neovim opens the main server's menu after a dot and not after a blank, with ${servers.join(" and ")}`, async (t) => {
    const project = new Project(t);
    const nvim = await startTyping(project, ...servers);
    await nvim.typeKeyByKey("x = 1, Math.");
    await nvim.sees(/\babs +Method/);
    assert.equal(readFileSync(join(project.home, "typescript-completions"), "utf8"), "x = 1, Math.\n");
  });
}
