// What a user does in the window of VS Code.

import assert from "node:assert/strict";

import { eventually } from "./eventually.cjs";

// A key that is pressed while an extension starts can be lost, so each is tried again after this.
const BRIEFLY = { timeout: 5000 };

export async function goToWarning(page) {
  // The editor draws the line anew as hints arrive, and then the old one has no box.
  const { x, y, height } = await eventually(async () => {
    return (await page.locator(".squiggly-warning").first().boundingBox()) ?? assert.fail("the warning is not drawn");
  });
  await page.mouse.click(x + 10, y + height / 2);
  await page.mouse.move(0, 0);
}

function summon(page, keys, popup) {
  return eventually(async () => {
    for (const key of ["Escape", ...keys]) await page.keyboard.press(key);
    await popup.waitFor(BRIEFLY);
    return popup;
  });
}

/** Opens the quick input with `text` in it, and gives the first row that has `row`. */
export function quickOpen(page, text, row) {
  return eventually(async () => {
    for (const key of ["Escape", "F1"]) await page.keyboard.press(key);
    await page.locator(".quick-input-widget input:visible").first().fill(text, BRIEFLY);
    const found = page.locator(".quick-input-list .monaco-list-row", { hasText: row }).first();
    await found.waitFor(BRIEFLY);
    return found;
  });
}

export async function runCommand(page, title) {
  await (await quickOpen(page, `>${title}`, title)).click();
}

/** The notifications on the screen that have `text`. */
export function notifications(page, text) {
  return page.locator(".notification-toast", { hasText: text });
}

/** The entries of the completion menu. */
export function suggestions(page) {
  return page.locator(".suggest-widget.visible .monaco-list-row .label-name");
}

/** Waits until a line of the editor has `text`. */
export function seeLine(page, text) {
  return eventually(async () => {
    const lines = (await page.locator(".view-lines").first().innerText()).replaceAll("\u00a0", " ");
    assert.ok(lines.includes(text), `${text} is not in ${lines}`);
  });
}

/** From now on, notes if an error is ever drawn. Gives a function that tells. */
export async function watchForErrors(page) {
  const seen = await page.locator(".monaco-workbench").evaluateHandle((workbench) => {
    const state = { hasError: false };
    const look = () => (state.hasError ||= workbench.querySelector(".squiggly-error") !== null);
    new globalThis.MutationObserver(look).observe(workbench, { childList: true, subtree: true });
    return state;
  });
  return () => seen.evaluate((state) => state.hasError);
}

export function showHover(page) {
  return summon(page, ["Control+k", "Control+i"], page.locator(".monaco-hover:visible", { hasText: "Parameter:" }));
}

export function showQuickFix(page, title) {
  return summon(page, ["Control+."], page.locator(".action-widget").getByText(title, { exact: true }));
}
