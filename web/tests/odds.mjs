// The parts of the Odds page that its tests use.
import { expect } from "./workbench.mjs";

export const editor = (page) => page.getByRole("textbox", { name: "Program", exact: true });
export const results = (page) => page.getByRole("region", { name: "Results" });
export const output = (page, name) => results(page).getByRole("heading", { name, exact: true });
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const draftName = (page) => page.getByRole("textbox", { name: "Name of the draft" });

export const program = (page) =>
  editor(page).evaluate((content) =>
    content.querySelector(".cm-placeholder")
      ? ""
      : [...content.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n"),
  );

export const expectProgram = (page, text) => expect.poll(() => program(page)).toBe(text);

/** Replaces the program, as pasting does. */
export async function write(page, text) {
  await editor(page).press("Control+a");
  await page.keyboard.press("Delete");
  if (text) await page.keyboard.insertText(text);
  await expectProgram(page, text);
}

export async function panel(page, name) {
  const tab = button(page, name);
  if ((await tab.getAttribute("aria-expanded")) === "false") await tab.click();
  return page.getByRole("region", { name });
}

export const draftEntries = async (page) => (await panel(page, "Drafts")).getByRole("listitem");

export const openExample = async (page, name) =>
  (await panel(page, "Examples")).getByRole("button", { name: new RegExp(`^${name}`) }).click();

export async function openFile(page, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open").click()]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer });
}
