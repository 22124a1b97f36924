import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { launchChromium } from "../../../jsbridge/test/support/chromium.ts";

const browser = await launchChromium();
after(() => browser.close());

/**
 * Opens a page in a new browser profile. The test fails if the page throws,
 * breaks its content security policy, or asks for anything outside the site.
 */
export async function visit(t: TestContext, url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext(options);
  const offences: string[] = [];
  context.on("weberror", (error) => offences.push(String(error.error())));
  context.on("console", (message) => /Content Security Policy/i.test(message.text()) && offences.push(message.text()));
  context.on("request", (request) => {
    if (!request.url().startsWith(url) || request.method() !== "GET") offences.push(`${request.method()} ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(offences, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Puts a text in the box, and waits for a verdict that matches. */
export async function ask(page: Page, text: string, verdict: string | RegExp): Promise<void> {
  await page.locator("#text").fill(text);
  await shown(page, ".verdict h2", verdict);
}

/** Waits for an element with some text to be in view. */
export async function shown(page: Page, selector: string, hasText: string | RegExp): Promise<Locator> {
  const element = page.locator(selector, { hasText }).filter({ visible: true }).first();
  await element.waitFor({ timeout: 15_000 }).catch(async () => {
    assert.fail(`no ${selector} with ${hasText} in: ${(await page.locator("body").innerText()).replace(/\s+/g, " ").slice(-1500)}`);
  });
  return element;
}

export async function openFile(page: Page, buttonName: string, path: string): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: buttonName }).click();
  await (await chooser).setFiles(path);
}

/** Clicks the dialog's link once it is ready, and returns the file's path. */
export async function downloadResults(page: Page): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download results" }).click();
  return (await download).path();
}
