// Opens pages from file:// in Debian's Chromium and Firefox, and works them as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, describe } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

export const SIZES = {
  desktop: { width: 1280, height: 800 },
  phone: { width: 390, height: 760, hasTouch: true },
};

export const scratch = mkdtempSync(join(tmpdir(), "flagfall-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function launch(name) {
  const program = name === "firefox" ? "firefox-esr" : "chromium";
  const flags = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  return puppeteer.launch({
    browser: name === "firefox" ? "firefox" : "chrome",
    executablePath: execFileSync("which", [program], { encoding: "utf8" }).trim(),
    args: name === "firefox" ? [] : flags,
    timeout: PATIENCE_MS,
  });
}

/** Returns the report that `flagfall COMMAND... --html` writes. */
export function writeReport(name, command, input = "") {
  const path = join(scratch, `${name}.html`);
  try {
    execFileSync(process.env.FLAGFALL, [...command, "--html", path], {
      input,
      stdio: ["pipe", "ignore", "pipe"],
    });
  } catch (error) {
    // Input that could not be read still gives a report.
    if (error.status !== 2) throw error;
  }
  return path;
}

export class Tab {
  /** Uncaught errors, and requests that would leave the device. */
  faults = [];
  /** The test's own server, if it has one. */
  origin;

  static async in(browser, size) {
    const tab = new Tab();
    tab.page = await browser.newPage();
    tab.touch = size === "phone";
    tab.page.setDefaultTimeout(PATIENCE_MS);
    tab.page.on("pageerror", (error) => tab.faults.push(error.message));
    tab.page.on("request", (request) => {
      const url = request.url();
      if (!/^(file|blob|data|about):/.test(url) && new URL(url).origin !== tab.origin)
        tab.faults.push(url);
    });
    await tab.page.setViewport(SIZES[size]);
    return tab;
  }

  async open(path, hash = "") {
    await this.page.goto("about:blank");
    await this.page.goto(pathToFileURL(path) + hash);
  }

  /** Goes back or forward within the page. */
  travel(steps) {
    return this.page.evaluate(async (steps) => {
      const arrived = new Promise((done) => addEventListener("popstate", done, { once: true }));
      history.go(steps);
      await arrived;
    }, steps);
  }

  address() {
    return this.page.evaluate(() =>
      Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
    );
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all.map((each) => each.innerText ?? each.textContent),
    );
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  property(selector, name) {
    return this.page.$eval(selector, (element, name) => element[name], name);
  }

  async waitForText(selector, pattern) {
    const has = (selector, source) =>
      [...document.querySelectorAll(selector)].some((each) => RegExp(source).test(each.innerText));
    await this.page.waitForFunction(has, { polling: 50 }, selector, pattern.source);
  }

  async centreOf(selector, scroll = true) {
    const element = await this.page.waitForSelector(selector, { visible: true });
    return element.evaluate((element, scroll) => {
      if (scroll) element.scrollIntoView({ block: "center" });
      const { x, y, width, height } = element.getClientRects()[0];
      return [x + width / 2, y + height / 2];
    }, scroll);
  }

  /** With a finger on a phone, and else with the mouse. */
  async press(selector) {
    const point = await this.centreOf(selector);
    if (!this.touch) return this.page.mouse.click(...point);
    // A browser turns a touch into a click some time later.
    await this.page.evaluate(() => {
      const options = { once: true, capture: true };
      window.clicked = new Promise((done) => addEventListener("click", () => done(), options));
    });
    await this.page.touchscreen.tap(...point);
    await this.page.evaluate(() => window.clicked);
  }

  async drag(from, to) {
    const [start, end] = [await this.centreOf(from), await this.centreOf(to, false)];
    const { mouse, touchscreen } = this.page;
    const middle = start.map((value, axis) => (value + end[axis]) / 2);
    if (this.touch) {
      await touchscreen.touchStart(...start);
      for (const point of [middle, end]) await touchscreen.touchMove(...point);
      return touchscreen.touchEnd();
    }
    await mouse.move(...start);
    await mouse.down();
    for (const point of [middle, end]) await mouse.move(...point);
    await mouse.up();
  }

  /** Replaces a field's text at once, as pasting does. */
  paste(selector, text) {
    return this.page.$eval(
      selector,
      (field, text) => {
        field.focus();
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
      },
      text,
    );
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  hasFocus(selector) {
    return this.page.evaluate((selector) => document.activeElement.matches(selector), selector);
  }

  /** axe-core finds nothing, nothing sticks out sideways, and on a phone controls suit a finger. */
  async assertUsable() {
    await this.page.evaluate(AXE);
    const faults = await this.page.evaluate(async (touch) => {
      const { violations } = await axe.run();
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      const { scrollWidth, clientWidth } = document.documentElement;
      if (scrollWidth > clientWidth) found.push("the page scrolls sideways");
      const controls = "button, .button, select, summary, input:not([type=checkbox]), a.month";
      for (const control of touch ? document.querySelectorAll(controls) : []) {
        const { width, height } = control.getBoundingClientRect();
        if (width > 0 && Math.min(width, height) < 40) found.push(`small: ${control.outerHTML}`);
      }
      return found;
    }, this.touch);
    assert.deepEqual(faults, []);
  }

  /** Only Chromium can be told to. */
  prefer(scheme) {
    return this.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
  }
}

/** Declares `tests` for each browser and size. They are passed the setting, whose `tab` is open. */
export function inEachBrowser(tests) {
  for (const name of (process.env.BROWSERS ?? "chromium firefox").split(" ")) {
    describe(name, () => {
      let browser;
      before(async () => (browser = await launch(name)));
      after(() => browser.close());
      for (const size of (process.env.SIZES ?? "desktop phone").split(" ")) {
        describe(size, () => {
          const setting = { chromium: name === "chromium", size, browser: () => browser };
          before(async () => (setting.tab = await Tab.in(browser, size)));
          afterEach(() => assert.deepEqual(setting.tab.faults.splice(0), []));
          after(() => setting.tab.page.close());
          tests(setting);
        });
      }
    });
  }
}
