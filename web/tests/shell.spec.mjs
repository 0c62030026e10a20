import { expect, expectAccessible, fixture, store, stored, test } from "./workbench.mjs";

test("the keyboard reaches every page, and Back returns", async ({ page }) => {
  await page.goto("./");
  for (const name of ["Roller", "Totient Reels", "Ocarina"]) {
    await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).press("Enter");
    await expect(page).toHaveTitle(`${name} · Ways`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveCount(1);
  }
  await page.goBack();
  await expect(page).toHaveTitle("Totient Reels · Ways");
  await page.getByRole("button", { name: "Skip to the page" }).press("Enter");
  await expect(page.getByRole("main")).toBeFocused();
});

for (const [language, script] of [
  ["hi", /\p{Script=Devanagari}/u],
  ["bn", /\p{Script=Bengali}/u],
]) {
  test(`every page speaks ${language}, marked as model-translated`, async ({ page }) => {
    await page.goto("./");
    await page.getByLabel("Language").selectOption(language);
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    await expect(page.getByRole("contentinfo")).toContainText("model-translated");
    for (const link of await page.getByRole("banner").getByRole("navigation").getByRole("link").all()) {
      await link.click();
      await expect(link).toHaveAttribute("aria-current", "page");
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(script);
    }
    await expectAccessible(page);
  });
}

test.describe(() => {
  test.use({ locale: "hi-IN" });
  test("the browser's language is the first one", async ({ page }) => {
    await page.goto("./");
    await expect(page.locator("html")).toHaveAttribute("lang", "hi");
  });
});

test("settings of version 1 open", async ({ page }) => {
  await store(page, "ways.settings", fixture("settings-v1.json"));
  await page.goto("./");
  await expect(page.locator("html")).toHaveAttribute("lang", "bn");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("what a later release stored is left alone", async ({ page }) => {
  await store(page, "ways.settings", '{"version":2}');
  await page.goto("./");
  await page.getByLabel("Theme").selectOption("dark");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  expect(await stored(page, "ways.settings")).toBe('{"version":2}');
});
