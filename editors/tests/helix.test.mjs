import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";

import { eventually } from "./support/eventually.cjs";
import { EDITORS, Project, RENAMED, RENAMED_BY_TYPESCRIPT, REORDERED } from "./support/project.mjs";
import { addRunnable, AWKWARD, VERDICT } from "./support/runnable.mjs";
import { startInTerminal } from "./support/terminal.mjs";

const LANGUAGES = { javascript: "js", c: "c", cpp: "cpp", fortran: "f", python: "py", julia: "jl", r: "R" };

function configure(project, { hasBenchname = true } = {}) {
  const folder = join(project.home, ".config/helix");
  mkdirSync(folder, { recursive: true });
  if (hasBenchname) copyFileSync(join(EDITORS, "helix/languages.toml"), join(folder, "languages.toml"));
  // The project's own file is laid over ours. TypeScript would otherwise fetch types from the network.
  mkdirSync(join(project.root, ".helix"));
  writeFileSync(
    join(project.root, ".helix/languages.toml"),
    "[language-server.typescript-language-server.config]\ndisableAutomaticTypingAcquisition = true\ntsserver.useSyntaxServer = 'never'\n",
  );
}

/** Helix in a terminal of its own. */
function start(project, file) {
  const helix = {
    ...startInTerminal(project, "hx", file),
    async goTo(line, column) {
      helix.press(...`${line}G${column - 1}l`);
      await helix.sees(new RegExp(` ${line}:${column} *\n`));
    },
  };
  return helix;
}

test("Helix shows the diagnostic and the hover, applies the fix, and leaves a second server its features", async (t) => {
  const project = new Project(t);
  configure(project);
  const helix = start(project, project.benchmark);

  await helix.sees(/●.*::strided/);
  // A server gets no requests until it has started, and TypeScript's hint shows that it has.
  await helix.sees(/●.*var bench/);
  await helix.goTo(14, 41);
  await helix.sees(/most of the package's names have the order/);
  helix.press("Space", "k");
  await helix.sees(/@stdlib\/scale::strided:len=\{len\},dtype=\{dt\}[^]*Facet/);
  await helix.dismiss(/Facet/);

  await helix.goTo(8, 11);
  helix.press("Space", "k");
  await helix.sees(/function measure\(b: any\)/);
  await helix.dismiss(/b: any/);
  helix.press("Space", "s");
  await helix.sees(/function +measure/);
  await helix.sees(/function +@stdlib\/scale::strided/);
  await helix.dismiss(/function +@stdlib/);
  helix.press("g", "r");
  await helix.sees(/benchmark\.js:13/);
  await helix.dismiss(/benchmark\.js:13/);
  helix.press("Space", "h");
  await helix.sees(/ 1\/3 sels /);
  helix.press(",");

  await helix.goTo(14, 41);
  helix.press("Space", "a");
  await helix.sees(/Reorder the parameters/);
  helix.press("Enter");
  await helix.sees(/::strided:dtype/);
  await helix.enter(":write");
  await eventually(() => project.assertChanged(REORDERED));

  await helix.goTo(8, 11);
  helix.press("Space", "r");
  await helix.sees(/rename-to:measure/);
  helix.press("C-u", ..."timed", "Enter");
  await helix.sees(/function timed/);
  await helix.enter(":write");
  await eventually(() => project.assertChanged(REORDERED, RENAMED_BY_TYPESCRIPT));
});

for (const hasBenchname of [false, true]) {
  test(`Helix opens the main server's menu after a dot and not after a blank, ${hasBenchname ? "with" : "without"} benchname`, async (t) => {
    const project = new Project(t);
    configure(project, { hasBenchname });
    const helix = start(project, project.benchmark);
    const entries = () => helix.screen().match(/\b[a-z]\w*(?= +(method|field|variable|function|keyword|class) )/gi) ?? [];
    await helix.sees(/●.*var bench/);
    if (hasBenchname) await helix.sees(/●.*::strided/);

    // The server answers in order, so a menu for the last key would come before its error.
    helix.type("geox = 1, ");
    await helix.sees(/●.*x = 1,/);
    assert.deepEqual(entries(), []);
    helix.type("Math.");
    await eventually(() => assert.deepEqual(entries().slice(0, 4), ["abs", "acos", "acosh", "asin"]));
  });
}

test("Helix completes a parameter with its specifier and its argument", async (t) => {
  const project = new Project(t);
  configure(project);
  const helix = start(project, project.benchmark);
  await helix.sees(/●.*::strided/);
  await helix.goTo(13, 36);
  helix.type("i,nd");
  helix.press("C-x");
  await helix.sees(/ndims +property/);
  helix.press("Tab", "Enter");
  await helix.sees(/len=%d,ndims=%d', pkg, dt, len, ndims \)/);
  helix.type("n");
  await helix.sees(/len=%d,ndims=%d', pkg, dt, len, n \)/);
});

test("Helix lists a whole name above the main server's entries", async (t) => {
  const project = new Project(t);
  configure(project);
  const helix = start(project, project.benchmark);
  await helix.sees(/●.*::strided/);
  await helix.sees(/●.*var bench/);
  helix.type("14Gobench( ");
  await eventually(async () => {
    // Each press closes the menu until the servers have answered.
    helix.press("C-x");
    await sleep(2000);
    assert.match(helix.screen(), /format\( '%s:len=%d,dtype=%s', pkg, len, dt \) +snippet[^]* variable /);
  });
});

test("Helix renames across files once benchname is given that feature", async (t) => {
  const project = new Project(t);
  configure(project);
  writeFileSync(join(project.root, ".helix/languages.toml"), "[[language]]\nname = 'javascript'\nlanguage-servers = ['benchname']\n");
  const helix = start(project, project.benchmark);
  await helix.sees(/●.*::strided/);
  await helix.goTo(13, 22);
  helix.press("Space", "r");
  await helix.sees(/rename-to:dtype/);
  helix.press("C-u", ..."xtype", "Enter");
  await helix.sees(/xtype=%s,len/);
  await helix.enter(":write-all");
  await eventually(() => project.assertChanged(RENAMED));
});

test("Helix checks all seven languages", async (t) => {
  const project = new Project(t);
  configure(project);
  const helix = start(project, project.benchmark);
  await helix.sees(/::strided/);
  for (const [language, extension] of Object.entries(LANGUAGES)) {
    await helix.enter(`:open lib/node_modules/@stdlib/sin/benchmark/benchmark.${extension}`);
    await helix.sees(new RegExp(`●.*${language === "javascript" ? "@stdlib/" : ` ${language}::`}sin:len=1`));
  }
});

test("Helix keeps the default servers of each language, in their order", (t) => {
  const project = new Project(t);
  const servers = (language) => {
    const health = stripVTControlCharacters(project.run("hx", ["--health", language]));
    return [...health.split("Configured debug")[0].matchAll(/[✓✘] ([\w-]+):/g)].map((match) => match[1]);
  };
  const [defaults, ofJson] = [Object.keys(LANGUAGES).map(servers), servers("json")];
  configure(project);
  assert.deepEqual(servers("json"), [...ofJson, "benchname"]);
  assert.deepEqual(Object.keys(LANGUAGES).map(servers), defaults.map((names) => ["benchname", ...names]));
});

test("Helix runs the benchmark under the cursor, and saves it before comparing with HEAD", async (t) => {
  const project = new Project(t, AWKWARD);
  configure(project);
  copyFileSync(join(EDITORS, "helix/config.toml"), join(project.home, ".config/helix/config.toml"));
  const helix = start(project, addRunnable(project));
  await helix.sees(/RATE = 800/);
  helix.type("3G Br");
  await helix.sees(/len=10 +800/);
  await helix.dismiss(/len=10 +800/);
  helix.type("1Gf8;r23G Bc");
  await helix.sees(VERDICT);
});

test("Helix runs a file outside its working directory, and shows why a run fails", async (t) => {
  const project = new Project(t, "home/a project");
  configure(project);
  copyFileSync(join(EDITORS, "helix/config.toml"), join(project.home, ".config/helix/config.toml"));
  const helix = startInTerminal(project, "hx", "--working-dir", join(project.home, "bin"), addRunnable(project));
  await helix.sees(/RATE = 800/);
  helix.type("1G Br");
  await helix.sees(/no benchmark on line 1; the nearest is on line 3/);
  await helix.dismiss(/no benchmark/);
  helix.type("1Gf8;r23G Bc");
  await helix.sees(VERDICT);
});

test("Helix lists the findings of a package whose package.json alone is open", async (t) => {
  const project = new Project(t);
  configure(project);
  const helix = start(project, join(project.stdlib, "scale/package.json"));
  await helix.sees(/@stdlib\/scale/);
  await eventually(async () => {
    helix.press("Escape");
    await sleep(500);
    helix.press("Space", "D");
    await sleep(500);
    assert.match(helix.screen(), /inconsistent-parameter-order/);
  });
});
