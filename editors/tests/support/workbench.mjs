// What a user does in the window of VS Code.

import { eventually } from "./eventually.cjs";

// A key that is pressed while an extension starts can be lost, so each is tried again after this.
const BRIEFLY = { timeout: 5000 };

export async function goToWarning(page) {
  const squiggle = page.locator(".squiggly-warning").first();
  await squiggle.waitFor();
  const { x, y, height } = await squiggle.boundingBox();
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
