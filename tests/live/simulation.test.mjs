// The page of `wile live CHART` in Chromium. CTest sets WILE and CHROMIUM.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, before, test } from "node:test";
import { serve } from "./serving.mjs";

const { chromium } = createRequire(new URL("../node/", import.meta.url))("playwright-core");
let browser, page;
const errors = [];

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  page = await browser.newPage();
  page.setDefaultTimeout(20000);
  page.on("pageerror", (error) => errors.push(error.stack));
});

after(async () => {
  await browser?.close();
  assert.deepEqual(errors, []);
});

async function open(t, width, height, options) {
  const live = await serve(t, options);
  await page.setViewportSize({ width, height });
  await page.goto(live.address);
  return live;
}

const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const click = (name) => page.getByRole("button", { name, exact: true }).click();
const control = (name) => page.getByLabel(name, { exact: true });
const step = async () => Number(await page.locator("#scrubber").inputValue());

async function enter(name, words) {
  await control(name).fill(words);
  await control(name).press("Enter");
}

for (const [width, height] of [[683, 650], [1366, 768]]) {
  test(`at ${width} x ${height}, one can simulate, tune, and save a test`, async (t) => {
    const { read, write, wile } = await open(t, width, height);
    await enter("hit damage", "30");
    await click("hit");
    await sees("#values", "hp = 70");
    assert.equal(await control("hp").inputValue(), "70");
    await control("temper").selectOption("Angry");
    await control("sees_player()").check();
    await enter("distance", "12");
    await sees("#reasons", /Patrol -> Chase.*distance = 12/);
    await click("Tick");
    await sees("#verdicts", "distance = 12");

    // The same session, on the tuned chart.
    await click("Tune");
    await enter("SIGHT", "15");
    await sees("#active", "Chase");
    assert.match(read(), /const SIGHT = 15 {3}# metres/);
    await enter("Patrol target", "Chaes");
    await sees("#notice", "did you mean Chase");

    assert.deepEqual(await page.evaluate(() => [document.body.scrollWidth, document.body.scrollHeight]), [width, height]);
    assert.ok((await page.locator("#diagram").boundingBox()).height > 150);
    const [download] = await Promise.all([page.waitForEvent("download"), click("Save test")]);
    assert.equal(download.suggestedFilename(), "sentry.script");
    write(readFileSync(await download.path(), "utf8"), "sentry.script");
    assert.match(read("sentry.script"), /send hit damage=30\n[^]*set temper 1\n[^]*expect Chase\n$/);
    assert.equal(wile("run", "sentry.wile", "sentry.script").status, 0);
  });
}

test("the page follows each file, and keeps the last good picture", async (t) => {
  const { read, write, stop } = await open(t, 1366, 768, { change: (text) => text.replace("-> Dead", "-> Daed") });
  await sees("#problems .error", "did you mean Dead");
  write(`${read().replace("Daed", "Dead")}state "<b>Lost"\n`);
  await sees("#problems", /<b>Lost.*\[unreachable\]/);
  await sees("#diagram", "<b>Lost");
  const habits = read("habits.wile");
  write(habits.replace("after NAP", "after NAPS"), "habits.wile");
  await sees("#problems", /last good chart.*habits.wile:5/);
  await click("Tick");
  await sees("#cause", "Tick");
  await stop();
  await sees("#lost", "has stopped");
});

test("it runs on while an earlier step is in view, and follows again from the end", async (t) => {
  await open(t, 1366, 768);
  const passes = (last) => page.waitForFunction((least) => Number(document.getElementById("scrubber").max) > least, last);
  await control("sees_player()").check();
  await enter("distance", "1");
  await enter("hp", "5");
  await click("Run");
  await sees("#tasks button", "Rest");
  await page.keyboard.press("Home");
  await passes(Number(await page.locator("#scrubber").getAttribute("max")));
  assert.equal(await step(), 0);
  await page.keyboard.press("End");
  const end = await step();
  await passes(end);
  assert.ok((await step()) > end);
  await click("Stop");
  await click("Restart");
  await sees("#active", "Patrol");
  await page.waitForFunction(() => document.getElementById("scrubber").max === "1");
  assert.equal(await control("hp").inputValue(), "100");
});
