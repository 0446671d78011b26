// matrix.html in headless Chromium: a real run's page, and one with 30 products and hostile text.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { command, execute, measure, scratch, withRegression, write } from "./suite.mjs";

// Only `require` looks in NODE_PATH.
const require = createRequire(import.meta.url);
const { chromium } = require("playwright-core");
const axe = require("axe-core");

const HOSTILE = `</script><img src=x onerror="document.title='run'">&amp;`;
const results = measure("real", [
  "-R",
  "^(runc|gvisor)\\.(containment\\.ssh_keys|surface|leakage|cve|patch|fuzzing)",
  "-E",
  "footprint",
]);

function writeCrowdedPage() {
  const crowd = { ...results, products: [], cells: [] };
  for (let i = 10; i < 40; i++) {
    const model = results.products[i % 2];
    const id = `product-number-${i}`;
    crowd.products.push({ ...model, id });
    for (const cell of results.cells.filter(({ product }) => product === model.id)) {
      crowd.cells.push({ ...cell, product: id, gate: { ...cell.gate, change: "none" } });
    }
  }
  write("crowd.json", withRegression(crowd, "product-number-17.leakage.uptime", "leak", HOSTILE));
  assert.equal(command(["report", "crowd.json", "-o", "crowd.html"]).status, 1);
}
writeCrowdedPage();

const browser = await chromium.launch({
  executablePath: execute("sh", ["-c", "command -v chromium"]).stdout.trim(),
  args: ["--disable-gpu", "--disable-quic"],
});

/** Runs `body` on the page, offline, and fails on any error or further request. */
async function onPage(file, options, body) {
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(join(scratch, file)).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  await page.goto(url);
  await body(page);
  await page.close();
  assert.deepEqual(faults, []);
}

const focused = (page) => page.evaluate(() => document.activeElement.hash);
const shownRows = (page) => page.locator("#map th[scope=row]:visible").allTextContents();
const cellLink = (page, name) => page.locator(`#map a[href="#${name}"]`);

test("the page", async (t) => {
  t.after(() => browser.close());

  await t.test("has every cell, its evidence a click away, and both charts", () =>
    onPage("real/matrix.html", {}, async (page) => {
      assert.equal(await page.locator("#map a").count(), results.cells.length);
      await cellLink(page, "gvisor.surface.ptrace_traceme").click();
      assert.match(await page.locator("dialog").innerText(), /kernel\s+userspace/);
      assert.equal(await page.locator("svg rect.ceiling").count(), 2);
      assert.ok((await page.locator("svg .escape").count()) > 0);
      const dead = await page.evaluate(() =>
        [...document.links]
          .map((a) => a.hash.slice(1))
          .filter((id) => !document.getElementById(id)),
      );
      assert.deepEqual(dead, []);
    }),
  );

  await t.test("filters by product, axis and change", () =>
    onPage("crowd.html", {}, async (page) => {
      await page.selectOption("[name=axis]", "fuzzing");
      assert.deepEqual(await shownRows(page), ["posture"]);
      await page.selectOption("[name=axis]", "");
      await page.check("[name=changed]");
      assert.deepEqual(await shownRows(page), ["uptime"]);
      await page.click("[name=none]");
      await page.check("[value=product-number-18]");
      assert.deepEqual(await shownRows(page), []);
      await page.check("[value=product-number-17]");
      assert.equal(await page.locator("#map a:visible").count(), 2);
    }),
  );

  await t.test("works by keyboard", () =>
    onPage("real/matrix.html", {}, async (page) => {
      await page.focus("[name=exposed]");
      await page.keyboard.press("Tab");
      assert.equal(await focused(page), "#runc.containment.ssh_keys");
      for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
      assert.equal(await page.locator("dialog h3").innerText(), "gvisor.surface.bpf");
      await page.keyboard.press("Escape");
      assert.equal(await focused(page), "#gvisor.surface.bpf");
      await page.keyboard.press("Tab");
      assert.equal(await page.locator("#map :focus").count(), 0);
    }),
  );

  await t.test("shows evidence without scripts", () =>
    onPage("real/matrix.html", { javaScriptEnabled: false }, async (page) => {
      const evidence = page.locator('[id="runc.surface.bpf"]');
      assert.equal(await evidence.isVisible(), false);
      await cellLink(page, "runc.surface.bpf").click();
      assert.equal(await evidence.isVisible(), true);
    }),
  );

  await t.test("keeps a guest's text as text", () =>
    onPage("crowd.html", {}, async (page) => {
      await cellLink(page, "product-number-17.leakage.uptime").click();
      assert.ok((await page.locator("dialog").innerText()).includes(HOSTILE));
      assert.equal(await page.locator("img").count(), 0);
    }),
  );

  await t.test("fits 30 products on a printed page, and tells them apart without colour", () =>
    onPage("crowd.html", { viewport: { width: 980, height: 700 } }, async (page) => {
      await page.emulateMedia({ media: "print" });
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 980);
      for (const [style, sign] of Object.entries({ good: "✓", exposed: "▲", bad: "✖" })) {
        const texts = await page.locator(`#map td.${style}`).allTextContents();
        assert.ok(texts.length > 0 && texts.every((text) => text.startsWith(sign)), style);
      }
    }),
  );

  await t.test("passes axe's WCAG AA rules in light and dark", () =>
    onPage("real/matrix.html", {}, async (page) => {
      await page.evaluate(axe.source);
      const backgrounds = new Set();
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
        const { violations } = await page.evaluate(() =>
          window.axe.run({ runOnly: ["wcag2a", "wcag2aa"], resultTypes: ["violations"] }),
        );
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          [],
        );
      }
      assert.equal(backgrounds.size, 2);
    }),
  );
});
