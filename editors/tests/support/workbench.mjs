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

export function showHover(page) {
  return summon(page, ["Control+k", "Control+i"], page.locator(".monaco-hover:visible", { hasText: "Parameter:" }));
}

export function showQuickFix(page, title) {
  return summon(page, ["Control+."], page.locator(".action-widget").getByText(title, { exact: true }));
}
