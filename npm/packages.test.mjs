// The tarballs, installed outside the checkout with no registry.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { buildBinary, isDynamic, ROOT, VERSION } from "./packing.mjs";

const HERE = `${process.platform}-${process.arch}`;
const scratch = mkdtempSync(join(tmpdir(), "benchname npm "));
after(() => rmSync(scratch, { recursive: true }));

function pack(folder, ...args) {
  const build = [join(ROOT, "npm/build.mjs"), "--out", join(scratch, folder), ...args];
  return execFileSync(process.execPath, build, { encoding: "utf8", stdio: "pipe" }).trim().split("\n");
}

function install(folder, ...args) {
  const cwd = join(scratch, folder);
  cpSync(join(ROOT, "examples/scale"), join(cwd, "lib/node_modules/@stdlib/scale"), { recursive: true });
  writeFileSync(join(cwd, "package.json"), "{}");
  execFileSync("npm", ["install", "--offline", "--ignore-scripts", "--cache", join(scratch, "cache"), ...args], { cwd, stdio: "pipe" });
  return cwd;
}

function npx(cwd, args, input) {
  return spawnSync("npx", ["--offline", "benchname", ...args], { cwd, input, encoding: "utf8" });
}

const tarballs = pack("tarballs");
const project = install("project", ...tarballs);

test("npx benchname checks a package, and passes on the exit status", () => {
  const { status, stdout } = npx(project, ["check", "--format", "concise"]);
  assert.match(stdout, /^lib\/node_modules\/@stdlib\/scale\/benchmark\/c\/benchmark\.c:.*error\[component-order\]/m);
  assert.equal(status, 1);
  assert.equal(npx(project, ["--version"]).stdout, `benchname ${VERSION}\n`);
});

test("the launcher passes on stdin, and arguments as they are", () => {
  const base = "a $HOME 'b' *";
  assert.equal(JSON.parse(npx(project, ["parse", "--format", "json", base]).stdout).base, base);
  assert.equal(JSON.parse(npx(project, ["parse", "--format", "json"], "c::sin\n").stdout).language, "c");
});

test("a signal to the launcher stops the server, and the launcher ends by it", async () => {
  const launcher = spawn(join(project, "node_modules/.bin/benchname"), ["server"]);
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: { capabilities: {} } });
  launcher.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  await once(launcher.stdout, "data");
  launcher.kill("SIGTERM");
  // The pipes close only once the server has let go of them too.
  assert.deepEqual(await once(launcher, "close"), [null, "SIGTERM"]);
});

test("a global install puts benchname on the PATH", () => {
  const prefix = join(scratch, "prefix");
  mkdirSync(prefix);
  install("global", "--global", "--prefix", prefix, ...tarballs);
  assert.equal(execFileSync(join(prefix, "bin/benchname"), ["--version"], { encoding: "utf8" }), `benchname ${VERSION}\n`);
});

test("without its platform's package, the launcher says which one is missing", () => {
  const { status, stderr } = npx(install("alone", tarballs.at(-1)), ["check"]);
  assert.ok(stderr.includes(`benchname-${HERE} is missing`), stderr);
  assert.equal(status, 2);
});

test("a release of several platforms installs from the two tarballs that fit", () => {
  // Any file will do for a program that is only packed.
  const [own, windows, launcher] = pack("release", `${HERE}=${join(ROOT, "LICENSE")}`, `win32-arm64=${join(ROOT, "LICENSE")}`);
  assert.match(execFileSync("tar", ["-tf", windows], { encoding: "utf8" }), /^package\/benchname\.exe$/m);
  const installed = readdirSync(join(install("released", own, launcher), "node_modules"));
  assert.deepEqual(installed.filter((name) => !name.startsWith(".")), ["benchname", `benchname-${HERE}`]);
});

test("the documented command installs from a folder that holds several platforms", () => {
  pack("several", `${HERE}=${join(project, `node_modules/benchname-${HERE}/benchname`)}`, `win32-arm64=${join(ROOT, "LICENSE")}`);
  const blocks = readFileSync(join(ROOT, "docs/install.md"), "utf8").split(/^```.*\n/m);
  const script = blocks.find((it) => it.includes("npm install --global")).replace("/path/to/checkout/target/dist", '"$PWD"');
  const prefix = join(scratch, "documented");
  const settings = { npm_config_prefix: prefix, npm_config_offline: "true", npm_config_cache: join(scratch, "cache") };
  const env = { ...process.env, ...settings, PATH: `${join(prefix, "bin")}:${process.env.PATH}` };
  const cwd = join(scratch, "several");
  const { status, stderr } = spawnSync("sh", ["-e", "-c", script], { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  assert.deepEqual(readdirSync(join(prefix, "lib/node_modules")), ["benchname", `benchname-${HERE}`]);
});

test("the program that the build makes for Linux needs no library of the system", () => {
  // The profile makes no difference to the linking, and a release build takes minutes.
  const binary = buildBinary("dev");
  assert.doesNotMatch(execFileSync("readelf", ["--dynamic", "--program-headers", binary], { encoding: "utf8" }), /NEEDED|INTERP/);
  assert.equal(spawnSync(binary, ["check", join(ROOT, "examples/scale")]).status, 1);
  assert.deepEqual([binary, "/bin/sh"].map(isDynamic), [false, true]);
});

test("the build refuses an unknown platform and a missing binary", () => {
  assert.throws(() => pack("refused", "plan9-x64=benchname"), /Expected a platform/);
  assert.throws(() => pack("refused", `${HERE}=nowhere`), /There is no binary at/);
});
