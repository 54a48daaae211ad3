// An editor in a terminal of its own.

import assert from "node:assert/strict";
import { join } from "node:path";

import { eventually } from "./eventually.cjs";

export function startInTerminal(project, ...command) {
  const tmux = (...args) => project.run("tmux", ["-u", "-f", "/dev/null", "-S", join(project.scratch, "tmux"), ...args]);
  tmux("new-session", "-d", "-x", "200", "-y", "60", ...command);
  project.defer(() => tmux("kill-server"));

  const terminal = {
    screen: () => tmux("capture-pane", "-p"),
    press: (...keys) => tmux("send-keys", ...keys),
    // A final `;` would end tmux's command.
    type: (text) => tmux("send-keys", "-l", text.replace(/;$/, "\\;")),
    sees: (pattern) => eventually(() => assert.match(terminal.screen(), pattern)),
    /** Waits for each key to move the cursor, so that the editor takes no two as one change. */
    async typeKeyByKey(text) {
      for (const [index, key] of [...text].entries()) {
        terminal.type(key);
        await eventually(() => {
          const [x, y] = tmux("display-message", "-p", "#{cursor_x} #{cursor_y}").split(" ").map(Number);
          const line = terminal.screen().split("\n")[y].padEnd(x);
          assert.ok(line.slice(0, x).endsWith(text.slice(0, index + 1)), terminal.screen());
        });
      }
    },
    async enter(text) {
      terminal.type(text);
      await eventually(() => assert.ok(terminal.screen().includes(text.slice(1)), terminal.screen()));
      terminal.press("Enter");
    },
    // The next key must not follow at once, or the terminal reads the two as Alt and that key.
    async dismiss(pattern) {
      terminal.press("Escape");
      await eventually(() => assert.doesNotMatch(terminal.screen(), pattern));
    },
  };
  return terminal;
}
