// Keeps a hung server from holding up the editor, which waits for every provider of a feature.

import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

import { mayHoldBenchmark } from "./documents";

/** In other code, the server nearly always has nothing to say. */
const OTHER_CODE_MS = 250;

/** Longer than the server waits for its index. */
const BENCHMARK_MS = 15_000;

function isAboutBenchmarks(uri: string | undefined): boolean {
  if (uri === undefined) return true;
  const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri);
  if (!document) return false;
  return mayHoldBenchmark(document) || vscode.languages.getDiagnostics(document.uri).some(({ source }) => source === "benchname");
}

/**
 * Answers a request with null if the server takes too long. `onHang` is called with true when the
 * server has not answered for a long time, and with false when it then does.
 */
export function withDeadlines(onHang: (isHung: boolean) => void): NonNullable<Middleware["sendRequest"]> {
  let overdue = 0;
  return (type, params, token, next) => {
    const method = typeof type === "string" ? type : type.method;
    if (!method.startsWith("textDocument/") && method !== "workspace/symbol") return next(type, params, token);
    const matters = isAboutBenchmarks((params as { textDocument?: { uri: string } }).textDocument?.uri);
    if (overdue > 0 && !matters) return Promise.resolve(null as never);

    return new Promise((resolve, reject) => {
      let [isOverdue, isHung] = [false, false];
      const giveUp = () => {
        isOverdue = true;
        overdue++;
        resolve(null as never);
      };
      const reportHang = () => {
        onHang((isHung = true));
      };
      const timers = [setTimeout(giveUp, matters ? BENCHMARK_MS : OTHER_CODE_MS), setTimeout(reportHang, BENCHMARK_MS)];
      void next(type, params, token)
        .then(resolve, reject)
        .finally(() => {
          timers.forEach(clearTimeout);
          if (isOverdue) overdue--;
          if (isHung) onHang(false);
        });
    });
  };
}
