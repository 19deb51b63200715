// The replay page in Chromium, opened as a local file. CTest sets WILE, RECORD_GAME and CHROMIUM.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const { chromium } = createRequire(new URL("../node/", import.meta.url))("playwright-core");
const golden = fileURLToPath(new URL("../golden/skirmish.wilerec", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "wile-page-"));
const wile = (...words) => execFileSync(process.env.WILE, words, { cwd: folder, stdio: "pipe" });

let browser, page, skirmish, siege;
let pages = 0;
const troubles = [];

function makePage(recording) {
  const file = join(folder, `${pages++}.html`);
  wile("replay", recording, "-o", file);
  return pathToFileURL(file).href;
}

function recordScript(states, script) {
  writeFileSync(join(folder, "chart.scxml"), `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:wile="urn:wilechart:1" version="1.0">${states}</scxml>`);
  writeFileSync(join(folder, "play.script"), script);
  wile("run", "chart.scxml", "play.script", "--record", "play.wilerec");
  return makePage("play.wilerec");
}

async function open(url, bookmark = "") {
  await page.goto("about:blank");
  await page.goto(url + bookmark);
}

const text = (selector) => page.locator(selector).textContent();
const texts = (selector) => page.locator(selector).allTextContents();
const step = async () => Number(await page.locator("#scrubber").inputValue());
const viewBox = async () => (await page.locator("#diagram svg").getAttribute("viewBox")).split(" ").map(Number);
const lit = () => page.locator("#diagram .lit:not([id$=title])").evaluateAll((groups) => groups.map((group) => group.id).sort());
const lane = (name) => page.locator(".lane").filter({ has: page.getByText(name, { exact: true }) });

const seek = (index) => page.locator("#scrubber").fill(String(index));

async function isInside(inner, outer) {
  const [a, b] = [await inner.boundingBox(), await page.locator(outer).boundingBox()];
  return Boolean(a) && a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
}

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  page.on("request", (request) => request.isNavigationRequest() && request.url().startsWith("file:") || troubles.push(`request: ${request.url()}`));
  // A request that the page's own policy blocks shows here.
  page.on("console", (message) => message.type() === "error" && troubles.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => troubles.push(`error: ${error.stack}`));
  skirmish = makePage(golden);
  execFileSync(process.env.RECORD_GAME, ["siege", "0", join(folder, "siege.wilerec")]);
  siege = makePage("siege.wilerec");
});

afterEach(async () => {
  await page.setViewportSize({ width: 1400, height: 900 });
  assert.deepEqual(troubles.splice(0), [], "the page makes no request and has no error");
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

test("the diagram lights the active states and the last transition", async () => {
  await open(skirmish);
  assert.equal(await text("#active"), "Alive › Patrol");
  assert.deepEqual(await lit(), ["s1", "s2"]);
  assert.equal(await page.locator("#diagram .fired").count(), 0);
  await press("Shift+ArrowRight");
  assert.deepEqual(await lit(), ["s1", "s3", "s4"]);
  assert.deepEqual(await texts("#trace li"), ["-Patrol", "Patrol → Combat", "+Combat", "!shout", "+Chase"]);
  assert.match((await texts("#diagram .fired")).join(""), /distance\s<\s10/);
  const stroke = (selector) => page.locator(`${selector} :is(path, polygon)`).first().evaluate((shape) => getComputedStyle(shape).stroke);
  assert.notEqual(await stroke("#s4"), await stroke("#s5"));
});

test("only what was ready is outranked, and a choice shows its odds", async () => {
  await open(makePage(fileURLToPath(new URL("../golden/duel.wilerec", import.meta.url))), "#agent=2&step=1");
  assert.deepEqual(await texts("#verdicts li"), [
    "Guard → Pick fires",
    "Guard → Guard distance < 2 is false (distance = 30)",
    "Guard → Guard not tried: it comes after Guard → Pick",
    "Pick → Taunt hp > 50 is false (hp = 40)",
    "Pick → Slash outranked by Pick → Kick; weight 3, chance 75%",
    "Pick → Kick fires; weight 1, chance 25%",
    "Pick → Guard no chance: its weight is 0",
  ]);
});

test("each step has its values and its verdicts", async () => {
  await open(skirmish, "#step=2");
  assert.deepEqual(await texts("#values li"), ["distance = 9.5", "hp = 100", "hears() = false"]);
  assert.deepEqual(await texts("#verdicts li"), [
    "Alive → Dead hp <= 0 is false (hp = 100)",
    "Patrol → Combat distance < 10 && hears() is false (distance = 9.5, hears() = false)",
  ]);
  assert.deepEqual(await texts("#idle li"), ["Alive → Hurt waits for hit", "Patrol → Combat waits for alarm"]);
  const verdictsAt = async (index) => (await page.locator("#scrubber").fill(String(index)), (await texts("#verdicts li")).join("\n"));
  assert.match(await verdictsAt(7), /_event.data.damage > 5 is false \(_event.data.damage = 3\)/);
  assert.equal(await text("#cause"), "hit sent, damage = 3");
  assert.match(await verdictsAt(9), /deferred by Hurt/);
  assert.match(await verdictsAt(10), /Hurt → Alive.* 300 ms to go/);
  assert.match(await verdictsAt(14), /Chase → Attack cooling down for 200 ms/);
  assert.match(await verdictsAt(15), /Chase → Attack comes after Alive → Dead \(priority 100\)/);
});

test("keys step, jump between changes and stop at the ends", async () => {
  await open(skirmish);
  await press("Home", "ArrowLeft");
  assert.equal(await step(), 0);
  await press("ArrowRight", "ArrowRight");
  assert.equal(await step(), 2);
  await press("End", "ArrowRight");
  assert.equal(await text("#position"), "step 16 of 16");
  await press("Shift+ArrowLeft");
  assert.equal(await text("#clock"), "0:01.800");
  assert.equal(await text("#active"), "Dead");
});

test("play runs to the end, and pause holds the step", async () => {
  await open(skirmish);
  await page.selectOption("#speed", "0.1");
  await press(" ");
  assert.equal(await text("#play"), "Pause");
  await press(" ");
  assert.equal(await text("#play"), "Play");
  await page.selectOption("#speed", "16");
  await page.click("#play");
  await page.getByText("step 16 of 16").waitFor();
  assert.equal(await text("#play"), "Play");
});

test("each state has a lane, with its entries and the time spent", async () => {
  await open(skirmish);
  assert.deepEqual(await texts(".lane.state :first-child"), ["Alive", "Patrol", "Combat", "Chase", "Attack", "Hurt", "Dead"]);
  assert.deepEqual(await lane("Hurt").locator("span").allTextContents(), ["Hurt", "1", "400 ms", "20%"]);
  const row = await lane("Hurt").boundingBox();
  const painted = (share) => page.locator("#canvas").evaluate((canvas, [x, y]) =>
    canvas.getContext("2d").getImageData(x * canvas.width, y - canvas.getBoundingClientRect().y, 1, 1).data[3] > 200, [share, row.y + 10]);
  assert.deepEqual([await painted(0.18), await painted(0.22), await painted(0.38), await painted(0.42)], [false, true, true, false]);
});

test("dragging on the timeline scrubs, and the wheel zooms it", async () => {
  await open(skirmish);
  const { x, y, width } = await page.locator("#plot").boundingBox();
  await page.mouse.move(x + 5, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + 0.3 * width, y + 40);
  await page.mouse.up();
  assert.equal(await text("#active"), "Hurt");
  await page.mouse.wheel(0, -2000);
  await page.mouse.click(x + 0.95 * width, y + 40);
  assert.equal(await text("#active"), "Hurt");
  await press("0");
  await page.mouse.click(x + 0.95 * width, y + 40);
  assert.equal(await text("#active"), "Dead");
});

test("the diagram pans, zooms and fits again", async () => {
  await open(skirmish);
  const fitted = await viewBox();
  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(180, 200);
  await page.mouse.up();
  const panned = await viewBox();
  assert.ok(panned[0] < fitted[0] && panned[2] === fitted[2]);
  await page.mouse.wheel(0, -300);
  await page.waitForFunction((width) => document.querySelector("#diagram svg").viewBox.baseVal.width < 0.9 * width, fitted[2]);
  await page.click("#fit");
  assert.deepEqual(await viewBox(), fitted);
});

test("a click on a state or its lane goes to its next entry, and the address follows", async () => {
  await open(skirmish);
  await page.locator("#s5 text").first().click();
  assert.equal(await text("#active"), "Alive › Combat › Attack");
  await lane("Hurt").click();
  assert.equal(await step(), 8);
  await page.waitForURL(/#agent=0&step=8$/);
});

test("the picker keeps the time, and a reload changes the diagram", async () => {
  await open(skirmish, "#step=10");
  assert.deepEqual(await texts("#agent option"), ["north (guard_outline)", "south (guard_outline)"]);
  await page.selectOption("#agent", { index: 1 });
  assert.equal(await text("#clock"), "0:00.500");
  assert.doesNotMatch(await text("#diagram"), /Sleep/);
  await press("End", "Shift+ArrowLeft");
  assert.match(await text("#cause"), /^Reload/);
  assert.match(await text("#diagram"), /Sleep/);
  await press("End");
  assert.equal(await text("#active"), "none");
});

test("a rollback shows the states that came back", async () => {
  await open(skirmish, "#step=5");
  assert.match(await text("#cause"), /^Rollback/);
  assert.equal(await text("#active"), "Alive › Combat › Chase");
});

test("names are text, even </script>", async () => {
  const names = ["</script>", "<!--<script>", "<img src=x onerror=alert(1)>", "a\\\"b&amp;", "__proto__", "$& 敵"];
  const escaped = names.map((name) => name.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`));
  const states = escaped.map((name, i) => `<state id="n${i}" wile:name="${name}"><onentry><log label="${name}" expr="1"/></onentry><transition event="go" target="n${(i + 1) % names.length}"/></state>`);
  await open(recordScript(states.join(""), "send go\n".repeat(names.length)));
  assert.deepEqual(await texts(".lane.state :first-child"), names);
  for (const name of names) {
    assert.equal(await text("#active"), name);
    assert.equal(await text("#trace .log"), `${name}: 1`);
    assert.equal((await texts("#diagram .lit text"))[0].replace(/\s/g, " "), name);
    await press("ArrowRight");
  }
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("#axis").inputValue(), "step");
});

test("parallel regions are lit together, and NaN is a value", async () => {
  await open(recordScript(`<datamodel><data id="x"/></datamodel><parallel id="P"><state id="A"><transition event="wile.tick" cond="x > 1"/></state><state id="B"/></parallel>`, "tick 1s\n"));
  await press("End");
  assert.equal(await text("#active"), "P › A, P › B");
  assert.deepEqual(await texts("#verdicts li"), ["A (stays) x > 1 is false (x = NaN)"]);
});

test("a large chart opens legibly and follows the active state, or the folded one around it", async () => {
  const leaves = Array.from({ length: 12 }, (_, i) => `<state id="L${i}"/>`).join("");
  const groups = Array.from({ length: 30 }, (_, i) => `<state id="G${i}"><transition event="go" target="G${Math.min(i + 1, 29)}"/>${leaves}</state>`);
  await open(recordScript(groups.join(""), "send go\n".repeat(29)));
  await press("End");
  assert.equal(await text("#active"), "G29 › L0");
  assert.equal(await page.locator(".lane.state").count(), 390);
  const box = await page.locator("#diagram .lit.leaf").first().boundingBox();
  const stage = await page.locator("#stage").boundingBox();
  assert.ok(box.height > 20 && box.y > stage.y && box.y + box.height < stage.y + stage.height);
});

test("a deadline is a step at its own time, and a tick has its whole length", async () => {
  await open(siege, "#agent=2&step=1");
  assert.deepEqual([await text("#cause"), await text("#clock")], ["Deadline a timer has run out", "0:02.500"]);
  assert.deepEqual(await texts("#verdicts li"), ["Close (stays) fires"]);
  await seek(2);
  assert.deepEqual([await text("#cause"), await text("#clock")], ["Tick 500 ms", "0:02.600"]);
  await seek(6);
  assert.deepEqual(await texts("#verdicts li"), ["Hurt (stays) has already fired in this stay", "Hurt → resume AdvanceOnTheGatehouse 150 ms to go"]);
});

test("arguments, parameters, constants, enums and outcomes go by name", async () => {
  await open(siege, "#agent=2&step=2");
  assert.equal((await texts("#verdicts li"))[2], "Close (stays) steps > range is false (steps = 1, range = REACH, REACH = 2)");
  assert.deepEqual(await texts("#values li"), ["distance = 30", "hp = 100", "mood = CALM", "storm = 0", "Close.steps = 1", "within(range, 'yard') = false"]);
  await seek(5);
  assert.deepEqual(await texts("#trace .action"), ["!walk(3)"]);
  await seek(7);
  assert.deepEqual(await texts("#trace .action"), ["!walk(ANGRY, REACH, 5)"]);
  await seek(11);
  assert.deepEqual([await text("#cause"), await text("#trace")], ["Close done (Failed) raised", "Close fails AdvanceOnTheGatehouse"]);
  await seek(13);
  assert.ok((await texts("#verdicts li")).includes("Pick → Taunt was taken last time, and may not repeat"));
});

test("a value shows in the step that assigns it, and a state variable only in its state", async () => {
  await open(siege, "#agent=2&step=4");
  assert.deepEqual(await texts("#values li"), ["distance = 30", "hp = 40", "mood = ANGRY", "storm = 0"]);
  assert.ok((await texts("#values .changed")).includes("hp = 40"));
  await seek(7);
  assert.equal((await texts("#values li")).at(-1), "Close.steps = 1");
});

test("a broken property is marked in its step and among the changes", async () => {
  await open(siege, "#agent=2&step=6");
  assert.match(await text("#trace .error"), /^Broken: .*hp < 50.*hp = 40/);
  assert.match(await text("#changes .latest"), /Broken: never hp < 50$/);
});

test("frozen and paused states are marked, and a final state is dark until it is reached", async () => {
  const style = (selector, name) => page.locator(`${selector} :is(path, polygon)`).first().evaluate((shape, key) => getComputedStyle(shape)[key], name);
  await open(siege, "#agent=2&step=2");
  assert.equal(await page.locator("#diagram :is(.frozen, .paused)").count(), 0);
  assert.ok((await style("#diagram .ending", "fill")).match(/\d+/g).every((channel) => channel < 80));
  await seek(3);
  assert.equal(await text("#resting"), "AdvanceOnTheGatehouse is frozen while storm > 0");
  assert.match(await text("#verdicts"), /is frozen while storm > 0/);
  assert.notEqual(await style("#diagram .frozen.leaf", "strokeDasharray"), "none");
  await seek(6);
  assert.equal(await text("#resting"), "Hurt is paused while mood == ANGRY");
  assert.notEqual(await style("#diagram .paused", "strokeDasharray"), "none");
  await seek(10);
  assert.equal(await text("#resting"), "");
});

for (const [width, height] of [[683, 650], [1366, 768]]) {
  test(`at ${width} x ${height} the step, its verdicts, the lanes' names and the guards can be read`, async () => {
    await page.setViewportSize({ width, height });
    await open(siege, "#agent=2&step=2");
    assert.ok(await isInside(page.locator("#position"), "nav"));
    assert.ok(await isInside(page.locator("#verdicts"), "#details"));
    assert.ok(await page.locator(".lane :first-child").evaluateAll((names) => names.every((name) => name.scrollWidth <= name.clientWidth)));
    const chain = Array.from({ length: 9 }, (_, i) => `<state id="S${i}"><transition event="go" cond="x > ${i}" target="S${(i + 1) % 9}"/></state>`);
    await open(recordScript(`<datamodel><data id="x" expr="9"/></datamodel>${chain.join("")}`, "send go\n"));
    const sizes = await page.locator("#diagram text").evaluateAll((all) => all.map((one) => one.getAttribute("font-size") * one.getScreenCTM().a));
    assert.ok(Math.min(...sizes) >= 9.4, `text of ${Math.min(...sizes)} pixels`);
  });
}

test("a window that shrinks keeps the picture legible, unless it was fitted on request", async () => {
  const pixelsPerUnit = async () => (await page.locator("#diagram").boundingBox()).width / (await viewBox())[2];
  const shrink = async () => {
    await page.setViewportSize({ width: 500, height: 500 });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return pixelsPerUnit();
  };
  await open(skirmish);
  const legible = await shrink();
  await press("0");
  await page.setViewportSize({ width: 1400, height: 900 });
  assert.ok((await shrink()) < 0.9 * legible);
});

test("zoomed in, the diagram follows the region that changes", async () => {
  const region = (name) => `<state id="${name}">${[0, 1, 2, 3].map((i) => `<state id="${name}${i}"><transition event="${name}" target="${name}${(i + 1) % 4}"/></state>`).join("")}</state>`;
  await open(recordScript(`<parallel id="P">${region("A")}${region("B")}</parallel>`, "send A\nsend B\nsend B\nsend A\n"));
  await press(...Array(7).fill("+"));
  for (const name of ["A1", "B1", "B2", "A2"]) {
    await press("ArrowRight");
    assert.ok(await isInside(page.locator("#diagram .lit.leaf").filter({ hasText: name }), "#stage"), name);
  }
});

test("a link that is pasted into the open page goes to its moment", async () => {
  await open(siege);
  await page.goto(`${siege}#agent=2&step=5`);
  await page.getByText("step 5 of 14").waitFor();
  assert.equal(await text("#active"), "Hurt");
});

test("going through other agents, even one that did not exist then, keeps the moment", async () => {
  await open(siege, "#agent=0&step=7");
  await press("]", "]");
  assert.equal(await step(), 0);
  await press("[");
  assert.equal(await text("#clock"), "0:00.400");
  await press("[");
  assert.equal(await step(), 7);
});

test("a slow click on a change is not lost in playback", async () => {
  await open(skirmish);
  const { x, y } = await page.locator("#changes button").nth(2).boundingBox();
  await page.evaluate(() => addEventListener("pointerdown", ({ target }) => (window.pressed = target.closest("button").firstChild.textContent), true));
  await page.mouse.move(x + 20, y + 8);
  await press(" ");
  await page.mouse.down();
  await page.waitForTimeout(400);
  await page.mouse.up();
  assert.deepEqual([await text("#clock"), await text("#play")], [await page.evaluate(() => window.pressed), "Play"]);
  await seek(3);
  await page.locator("#changes button").first().focus();
  await press("Enter");
  assert.equal(await step(), 0);
  assert.equal(await page.locator("#changes button:focus").count(), 1);
});

test("the keyboard reaches the lanes", async () => {
  await open(skirmish);
  await page.focus("#axis");
  await press("Tab", ...Array(5).fill("ArrowDown"), "Enter");
  assert.equal(await text(".lane:focus :first-child"), "Hurt");
  assert.equal(await step(), 8);
});

// A cut at any byte gives the page of the last whole record, as the reader's own test shows.
test("a recording cut after any kind of record opens, and every step of it shows", async () => {
  const bytes = readFileSync(golden);
  const cuts = new Map();
  for (let at = 9, index = 0, before = 0; at < bytes.length; index++) {
    const [body, size] = bytes[at] < 128 ? [at + 1, bytes[at]] : [at + 2, (bytes[at] & 127) + 128 * bytes[at + 1]];
    const kind = bytes[body] & 15;
    at = body + size + 2;
    if (index && at < bytes.length) cuts.set(`${before} ${kind}`, [index, at]);
    before = kind;
  }
  assert.ok(cuts.size > 15);
  for (const [index, end] of cuts.values()) {
    writeFileSync(join(folder, "cut.wilerec"), bytes.subarray(0, end + 1 + (index % 4)));
    await page.goto(makePage("cut.wilerec"));
    const notice = await page.evaluate(() => {
      const key = (name) => document.dispatchEvent(new KeyboardEvent("keydown", { key: name }));
      for (const name of ["Home", ...Array(16).fill("ArrowRight"), "]", "Home", ...Array(16).fill("ArrowRight")]) key(name);
      return document.querySelector("#cut:not([hidden])").textContent;
    });
    assert.match(notice, new RegExp(`the first ${index + 1} records`));
  }
});

test("100,000 steps open, and the page stays as small as for ten", async () => {
  execFileSync(process.env.RECORD_GAME, ["wander", "100000", join(folder, "long.wilerec")]);
  await open(makePage("long.wilerec"));
  await press("End");
  assert.equal(await text("#position"), "step 100,229 of 100,229");
  assert.equal(await text("#clock"), "27:46.667");
  assert.equal((await texts("#values li"))[0], "distance = 9.707");
  assert.ok((await page.locator("body *:not(#diagram *)").count()) < 300);
});
