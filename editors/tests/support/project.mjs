// A small repository in stdlib's layout, and what should become of it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const EDITORS = fileURLToPath(new URL("../..", import.meta.url));
const PACKAGES = join(EDITORS, "tests/packages");

/** Changes: for each file, a piece of its text and what replaces it. */
export const REORDERED = {
  "scale/benchmark/benchmark.js": [["len=%d,dtype=%s', pkg, len, dt", "dtype=%s,len=%d', pkg, dt, len"]],
};
export const RENAMED = {
  "scale/benchmark/benchmark.js": [["dtype=", "xtype="]],
  "scale/benchmark/c/benchmark.c": [["dtype=", "xtype="]],
  "scale/benchmark/fortran/benchmark.f": [["dtype=", "xtype="]],
};
export const RENAMED_BY_TYPESCRIPT = { "scale/benchmark/benchmark.js": [["measure", "timed"]] };

/** A correct benchmark that is wrong after most of its keys. */
export const NEW_BENCHMARK = "bench( format( '%s::blocked:ndarray:len=%d,stride=%d', pkg, len, i ), f );";

export function required(variable) {
  assert.ok(process.env[variable], `${variable} is not set: run editors/test`);
  return process.env[variable];
}

export class Project {
  #cleanups = [];

  constructor(t, folder = "a café") {
    this.scratch = realpathSync(mkdtempSync(join(tmpdir(), "benchname-")));
    // Each client has its own way to spell a blank and an accent in a URI.
    this.root = join(this.scratch, folder);
    this.stdlib = join(this.root, "lib/node_modules/@stdlib");
    this.benchmark = join(this.stdlib, "scale/benchmark/benchmark.js");
    this.home = join(this.scratch, "home");
    cpSync(PACKAGES, this.stdlib, { recursive: true });

    const bin = join(this.home, "bin");
    mkdirSync(bin, { recursive: true });
    symlinkSync(required("BENCHNAME_BINARY"), join(bin, "benchname"));
    const inherited = Object.entries(process.env).filter(([key]) => !/^(XDG_|VSCODE_|NODE_TEST_|TMUX)/.test(key));
    this.env = {
      ...Object.fromEntries(inherited),
      HOME: this.home,
      LC_ALL: "C.UTF-8",
      PATH: [bin, join(EDITORS, "node_modules/.bin"), process.env.PATH].join(delimiter),
      STDLIB: this.stdlib,
    };

    this.run("git", ["init", "--quiet"]);

    t.after(async () => {
      for (const cleanup of this.#cleanups.reverse()) await cleanup();
      rmSync(this.scratch, { recursive: true, maxRetries: 10 });
    });
  }

  /** Runs `cleanup` when the test ends, before the files go. */
  defer(cleanup) {
    this.#cleanups.push(cleanup);
  }

  /** Runs a program in the project, and throws with its output if it fails. */
  run(program, args, env = {}) {
    const options = { cwd: this.root, env: { ...this.env, ...env }, encoding: "utf8", timeout: 600_000 };
    const { status, error, stdout, stderr } = spawnSync(program, args, options);
    if (status !== 0) throw new Error(`${program} failed: ${error ?? ""}\n${stdout}${stderr}`);
    return stdout;
  }

  /** Every file has the bytes that it started with, apart from `changes`. */
  assertChanged(...changes) {
    const files = readdirSync(PACKAGES, { recursive: true }).filter((file) => statSync(join(PACKAGES, file)).isFile());
    for (const file of files) {
      let expected = readFileSync(join(PACKAGES, file), "latin1");
      for (const [before, after] of changes.flatMap((change) => change[file] ?? [])) {
        assert.ok(expected.includes(before), `${file} never had ${before}`);
        expected = expected.replaceAll(before, after);
      }
      assert.equal(readFileSync(join(this.stdlib, file), "latin1"), expected);
    }
  }
}
