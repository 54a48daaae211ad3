// Which documents the server gets, and which are worth starting it for.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";

const EXTENSIONS = "js cjs mjs c h cpp cc cxx hpp hh hxx f for f77 f90 f95 f03 f08 f18 jl py r".split(" ");
const LANGUAGES = ["javascript", "c", "cpp", "fortran", "FortranFreeForm", "FortranFixedForm", "julia", "python", "r"];

// Files go by their extension too, since Fortran is plain text until another extension names it.
const FILE = `*.{${EXTENSIONS.flatMap((extension) => [extension, extension.toUpperCase()]).join(",")}}`;

const SETTINGS_FILE = { scheme: "file", pattern: "**/benchname.toml" };
const MANIFEST = { scheme: "file", pattern: "**/package.json" };

/** The files whose changes on disk the server is told of. */
export const WATCHED = [`**/${FILE}`, SETTINGS_FILE.pattern, MANIFEST.pattern, "**/.gitignore"];

export const SELECTOR = [
  SETTINGS_FILE,
  MANIFEST,
  { scheme: "file", pattern: `**/${FILE}` },
  ...["file", "untitled"].flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
];

/** The files that are benchmarks by their path alone. */
export const BENCHMARKS = [`**/{benchmark,benchmarks}/**/${FILE}`, `**/bench${FILE}`].map((pattern) => ({ scheme: "file", pattern }));

// A call or an import of the harness, or a string that starts as a printed name does.
const BENCHMARK_TEXT = /\bbench\s*\(|@stdlib\/bench|["'](?:# ?[\w+]+|c|cpp|fortran|julia|python|r)::/i;

// This runs at each keystroke until the server starts, so a bundle is not searched.
const LONGEST_SEARCHED = 256 * 1024;

/** A cheap guess that errs towards yes. The server decides what is a name. */
export function mayHoldBenchmark(document: vscode.TextDocument): boolean {
  if (vscode.languages.match(SELECTOR, document) === 0) return false;
  if (vscode.languages.match([SETTINGS_FILE, ...BENCHMARKS], document) > 0) return true;
  if (vscode.languages.match(MANIFEST, document) > 0) {
    return ["benchmark", "benchmarks"].some((folder) => existsSync(join(document.uri.fsPath, "..", folder)));
  }
  const head = new vscode.Range(new vscode.Position(0, 0), document.positionAt(LONGEST_SEARCHED));
  return BENCHMARK_TEXT.test(document.getText(head));
}

/** Whether the workspace has a file that is a benchmark by its path, or settings that may name others. */
export async function hasBenchmarkFiles(): Promise<boolean> {
  for (const { pattern } of [...BENCHMARKS, SETTINGS_FILE]) {
    if ((await vscode.workspace.findFiles(pattern, undefined, 1)).length > 0) return true;
  }
  return false;
}
