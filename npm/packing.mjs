// What the npm packages and the VSIX are both made from: a version, and a binary for each platform.

import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const VERSION = /^version = "(.+)"/m.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"))[1];

// Node and VS Code spell these alike.
const PLATFORM = /^(linux|darwin|win32)-(x64|arm64)$/;

function fail(message) {
  console.error(message);
  process.exit(2);
}

/** Builds the program with a cargo profile, and returns its path. */
export function buildBinary(profile = "release") {
  const args = ["rustc", "--profile", profile, "--locked", "--bin", "benchname", "--message-format", "json-render-diagnostics"];
  // Linked dynamically, it would start only where glibc is as new as on this machine.
  if (process.platform === "linux") args.push("--", "-C", "target-feature=+crt-static");
  try {
    const messages = execFileSync("cargo", args, { cwd: ROOT, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity });
    return messages.trim().split("\n").map((line) => JSON.parse(line)).findLast((message) => message.executable).executable;
  } catch (error) {
    return fail(`Cannot build benchname (${error.message}). Install Rust, a C compiler and, on Linux, the static C library (glibc-static on Fedora), or set BENCHNAME_BINARY to a built program.`);
  }
}

/** True for a Linux program that needs the system's C library: its header names the dynamic loader. */
export function isDynamic(binary) {
  return /\/ld-(linux|musl)/.test(readFileSync(binary).toString("latin1", 0, 4096));
}

/** Reads `[--out FOLDER] [PLATFORM=BINARY...]` from the command line. */
export function readRequest() {
  const { values, positionals } = parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
  if (positionals.length === 0) {
    positionals.push(`${process.platform}-${process.arch}=${process.env.BENCHNAME_BINARY || buildBinary()}`);
  }
  // `npm run` changes the working directory, and paths are meant from where the user stood.
  const from = process.env.npm_lifecycle_event === "package" ? process.env.INIT_CWD : process.cwd();
  const binaries = positionals.map((argument) => {
    const [platform, ...path] = argument.split("=");
    if (!PLATFORM.test(platform) || path.length === 0) fail(`Expected a platform and a binary, such as linux-x64=PATH, got ${argument}`);
    const binary = resolve(from, path.join("="));
    if (!existsSync(binary)) fail(`There is no binary at ${binary}`);
    if (isDynamic(binary)) console.error(`Warning: ${binary} is linked dynamically, so it may not start on another Linux.`);
    return [platform, binary];
  });
  const out = resolve(from, values.out ?? join(ROOT, "target/dist"));
  mkdirSync(out, { recursive: true });
  return { out, binaries };
}

/** A folder to put a package together in, with the licence. It goes when the process ends. */
export function stage() {
  const folder = mkdtempSync(join(tmpdir(), "benchname-pack-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  copyFileSync(join(ROOT, "LICENSE"), join(folder, "LICENSE"));
  return folder;
}

export function copyBinary(binary, platform, folder) {
  const copy = join(folder, platform.startsWith("win32") ? "benchname.exe" : "benchname");
  copyFileSync(binary, copy);
  // A file that has been a workflow's artifact has lost its mode.
  chmodSync(copy, 0o755);
}
