// `wile live --attach` in Chromium, on the arena with no window, and then on a crowd. CTest sets WILE, ARENA, CROWD and CHROMIUM.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, test } from "node:test";

const { chromium } = createRequire(new URL("../node/", import.meta.url))("playwright-core");
const folder = mkdtempSync(join(tmpdir(), "wile-attach-"));
const troubles = [];
let browser, page, command, arena, crowd, port, clock;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return String(port);
}

/** It plays at about its true rate. */
function startArena() {
  arena = spawn(process.env.ARENA, ["--charts", folder, "--script", "-", "--live", port], { stdio: ["pipe", "ignore", "inherit"] });
  clock = setInterval(() => arena.stdin.write("play 2\n"), 33);
}

async function killArena() {
  clearInterval(clock);
  arena.kill("SIGKILL");
  await once(arena, "exit");
}

async function attach(gamePort) {
  await page.goto("about:blank");
  command?.kill();
  command = spawn(process.env.WILE, ["live", "--attach", "--game-port", gamePort, "--no-open"], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(createInterface(command.stdout), "line");
  await page.goto(address);
}

function editGrunt(from, to) {
  const file = join(folder, "grunt.wile");
  assert.ok(readFileSync(file, "utf8").includes(from));
  writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
}

const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
const click = (selector, hasText) => page.locator(selector, { hasText }).first().click();

async function submit(form, choice, value) {
  await page.locator(`#order-${form} select`).first().selectOption(choice);
  if (value) await page.locator(`#order-${form} input`).fill(value);
  await page.locator(`#order-${form} button`).click();
}

async function pausedFrame() {
  await sees("#standing", "Paused");
  return Number((await page.locator("#standing").textContent()).replace(/\D/g, ""));
}

before(async () => {
  cpSync(new URL("../../examples/arena/charts", import.meta.url), folder, { recursive: true });
  port = await freePort();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.setDefaultTimeout(15000);
  await attach(port);
});

afterEach(() => assert.deepEqual(troubles.splice(0), []));

after(async () => {
  clearInterval(clock);
  await browser?.close();
  arena?.kill("SIGKILL");
  crowd?.kill("SIGKILL");
  command?.kill();
  rmSync(folder, { recursive: true });
});

test("the page waits for a game, and then counts its agents on the diagram", async () => {
  await sees("#standing", `Waiting for a game on port ${port}`);
  startArena();
  await sees("#kinds .marked", /grunt.*2 agents/);
  await sees("#followed", "grunt 1");
  await click("#game-bar button", "Pause game");
  await pausedFrame();
  const counts = await page.locator(".badge:visible text").allTextContents();
  assert.equal(counts.reduce((sum, count) => sum + Number(count), 0), 2);
});

test("an agent is steered, and the game is stepped by a frame", async () => {
  const frame = await pausedFrame();
  await submit("force", "Recover");
  await sees("#active", "Recover");
  await submit("set", "hp", "hp - 7");
  await sees("#game-said", "set hp to 23");
  await submit("send", "hit");
  await sees("#active", "Hurt");
  await sees("#values", "hp = 23");
  await submit("set", "hp", "mana");
  await sees("#game-said.failed", "mana");
  await click("#game-bar button", "Frame");
  await sees("#standing", `frame ${frame + 1}`);
});

test("a click on a count follows that agent, and the two share the timeline", async () => {
  await page.locator("#fit").click();
  await page.locator(".badge:visible:not([data-state=Hurt])").click();
  await sees("#game-panel h3", "Steer grunt 2");
  await click("#game-bar button", "Resume game");
  await sees(".lane.squad.lit", "grunt 2");
  assert.deepEqual(await page.locator(".lane.squad").allTextContents(), ["grunt 1", "grunt 2"]);
});

test("an earlier step stays in view while the game goes on", async () => {
  await sees("#scrubber:not([max='0'])");
  await page.locator("#scrubber").fill("0");
  const last = await page.locator("#scrubber").getAttribute("max");
  await page.locator(`#scrubber:not([max="${last}"])`).waitFor();
  assert.equal(await page.locator("#scrubber").inputValue(), "0");
  await click("#game-bar button", "Now");
  await sees("#game-bar button:disabled", "Now");
});

test("the controls fit both sizes of window", async () => {
  for (const [width, height] of [[683, 650], [1366, 768]]) {
    await page.setViewportSize({ width, height });
    for (const selector of ["#game-bar", "#game-panel", "#kinds", "#stage", "#position", "#timeline"]) {
      const box = await page.locator(selector).boundingBox();
      assert.ok(box.x + box.width <= width + 1 && box.y + box.height <= height + 1, `${selector} at ${width}`);
    }
    assert.ok((await page.locator("#stage").boundingBox()).height > 280);
    if (width > 683) continue;
    await page.locator("#swap").click();
    assert.deepEqual([await page.locator("#cause").isVisible(), await page.locator("#kinds").isVisible()], [true, false]);
    await page.locator("#swap").click();
  }
});

test("a bug that an edit plants is listed, and a breakpoint outlasts the edit", async () => {
  await submit("break", "state\tHurt");
  await sees("#breakpoints", "state Hurt");
  editGrunt("state Recover { after 600ms -> Chase }", "state Recover { when hp > 0 -> Nap }\n state Nap { when hp > 0 -> Recover }");
  await sees("#order-force option", "Nap");
  await submit("force", "Recover");
  await sees("#flickering", /grunt 2.*changes a second/);
  await submit("send", "hit");
  await sees("#game-said", "grunt 2 hit the breakpoint on the state Hurt");
  await sees("#trace", "+Hurt");
  await pausedFrame();
});

test("the recording is saved for wile replay", async () => {
  const [download] = await Promise.all([page.waitForEvent("download"), click("#game-bar button", "Save")]);
  const saved = join(folder, download.suggestedFilename());
  await download.saveAs(saved);
  execFileSync(process.env.WILE, ["replay", saved, "-o", join(folder, "game.html")]);
  assert.match(readFileSync(join(folder, "game.html"), "utf8"), /"lostBytes":0.*"name":"grunt 2"/s);
});

test("a game that crashes and comes back has its breakpoints again", async () => {
  await killArena();
  await sees("#standing", "The game has gone");
  startArena();
  await sees("#standing", /^Frame/);
  await sees("#game-panel > :not([inert]) h3", /Steer grunt/);
  await submit("force", "Hurt");
  await sees("#game-said", "hit the breakpoint on the state Hurt");
});

test("the recording of the game that crashed can still be saved", async () => {
  const [download] = await Promise.all([page.waitForEvent("download"), click("#earlier button", "1: up to frame")]);
  assert.equal(download.suggestedFilename(), "game-1.wilerec");
  assert.match(readFileSync(await download.path(), "latin1"), /^WILEREC.*grunt 2.*Nap/s);
});

test("a folded copy of a part counts each agent within it once", async () => {
  await click("#game-bar button", "Resume game");
  editGrunt("state Alive {", `part Dance() { parallel Both { state Arms { state Up; state Down }; state Legs } }
    state Alive { state First { use Dance() }; state Second { use Dance() }`);
  await sees("#order-force option", "Second");
  await sees("#diagram", "5 states folded");
  await submit("force", "Second");
  await sees("#active", "Second");
  assert.equal(await page.locator(".badge[data-state=Second]:visible text").textContent(), "1");
});

test("a large crowd has the whole picture, and lists its culprits", async () => {
  await killArena();
  crowd = spawn(process.env.CROWD, { stdio: ["ignore", "pipe", "inherit"] });
  await attach((await once(createInterface(crowd.stdout), "line"))[0]);
  await sees(".crowd-alone .badge[data-state=Calm]", "1,000");
  await sees("#age", "each agent is seen every");
  await sees("#flickering", "sentry #500");
  await sees("#broken", "sentry #777");
  assert.deepEqual([await page.locator("#diagram .lit").count(), await page.locator("#timeline").isVisible()], [0, false]);
});

test("a breakpoint for any agent brings the one that hit it into view", async () => {
  await submit("break", "state\tFlee");
  await sees("#game-said", "sentry #55 hit the breakpoint on the state Flee, by Chase -> Flee");
  await sees("#game-panel h3", "Steer sentry #55");
  await sees("#active", "Flee");
  await click("#breakpoints button", "state Flee");
  await click("#game-bar button", "Resume game");
});

test("a long recording is kept, and a past step stays in view until Now", async () => {
  await click("#flickering button", "sentry #500");
  await sees("#game-panel h3", "Steer sentry #500");
  await sees("#scrubber:not([max='0'])");
  await page.locator("#scrubber").fill("0");
  await submit("set", "hp", "30000");
  await sees("#game-said", "A new recording has begun");
  await sees("#earlier", "1: up to frame");
  const last = Number(await page.locator("#scrubber").getAttribute("max"));
  assert.equal(await page.locator("#scrubber").inputValue(), "0");
  await click("#game-bar button", "Now");
  await page.waitForFunction((before) => Number(document.getElementById("scrubber").max) !== before, last);
  await sees("#game-said", /earlier recordings? kept/);
  await sees("#game-panel h3", "Steer sentry #500");
});
