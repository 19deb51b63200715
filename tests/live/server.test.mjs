// The server of `wile live`, and the messages of a simulation.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { serve } from "./serving.mjs";

async function statusOf(address, headers = {}, method = "GET") {
  const [response] = await once(request(address, { headers, method }).end(), "response");
  response.resume();
  return response.statusCode;
}

async function edit({ ask }, name, nth, column, words, file = 0) {
  const { revision, files } = await ask("news");
  const { rows } = files[file];
  return ask("edit", { revision, file, row: rows.indexOf(rows.filter((row) => row.name === name)[nth]), column, words });
}

test("only the printed address is served, and only to its own page", async (t) => {
  const [{ address, wile }, other] = [await serve(t), await serve(t)];
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const { origin, port } = new URL(address);
  assert.equal(await statusOf(address), 200);
  assert.equal(await statusOf(`${address}ask`, { Origin: origin }, "POST"), 200);
  assert.equal(await statusOf(`${origin}/`), 403);
  assert.equal(await statusOf(origin + new URL(other.address).pathname), 403);
  assert.equal(await statusOf(address, { Host: `example.test:${port}` }), 403);
  for (const Origin of ["http://example.test", "null", new URL(other.address).origin])
    assert.equal(await statusOf(`${address}ask`, { Origin }, "POST"), 403);
  assert.equal(await statusOf(`${address}sentry.wile`), 404);
  for (const [words, cause] of [[["sentry.wile", "--port", port], /cannot listen/], [["gone.wile"], /cannot read/], [["-"], /stream/]]) {
    const { status, stderr } = wile("live", "--no-open", ...words);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test("a bad message is refused with its cause", async (t) => {
  const { post, ask } = await serve(t);
  for (const [answer, cause] of [
    [post("{"), /not JSON/], [post('{"version": 2, "ask": "news"}'), /version 1/], [post(" ".repeat(66000)), /64 KiB/],
    [ask("dance"), /no answer/], [ask("run", { line: "save sentry.wile" }), /one line/], [ask("run", { line: "send hit\nquit" }), /one line/],
    [ask("run", { line: "set hq 1" }), /did you mean hp/], [ask("tick", { length: "16", count: 1 }), /16ms/],
    [ask("tick", { length: "1s", count: 1e6 }), /1 to 1000/], [ask("edit", { revision: 1, file: 2, row: 0, column: "value", words: "1" }), /chart's files/],
  ]) assert.match((await answer).error, cause);
});

test("the pieces of the feed add up to the whole", async (t) => {
  const { ask } = await serve(t);
  const entries = ({ feed }) => JSON.parse(feed.recording).agents[0].entries;
  const first = await ask("news");
  assert.equal((await ask("news", { have: first.feed.have })).feed, null);
  await ask("run", { line: "send hit damage=7" });
  const second = await ask("news", { have: first.feed.have });
  assert.deepEqual(JSON.parse(second.feed.recording).charts, []);
  assert.deepEqual([...entries(first), ...entries(second)], entries(await ask("news")));
});

test("a session is a script that passes, and fails for another chart", async (t) => {
  const { ask, read, write, wile } = await serve(t, { flags: ["--seed", "7"] });
  for (const line of ["set distance 8", "set nothing 1", "why hit", "set sees_player true"]) await ask("run", { line });
  for (const count of [1, 2, 3]) await ask("tick", { length: "16ms", count });
  const { script } = await ask("test");
  assert.equal(script, "seed 7\nexpect Patrol\nset distance 8\nset sees_player true\ntick 16ms x1\nexpect Chase\ntick 16ms x5\nexpect Chase\n");
  write(script, "s.script");
  assert.equal(wile("run", "sentry.wile", "s.script").status, 0);
  write(read().replace("SIGHT = 10", "SIGHT = 5"));
  assert.equal(wile("run", "sentry.wile", "s.script").status, 1);
});

test("a broken property is shown, and fails the script too", async (t) => {
  const { ask, write, wile } = await serve(t, { change: (text) => `${text}never distance > 20\n` });
  assert.equal((await ask("tick", { length: "16ms", count: 1 })).failed, true);
  assert.match((await ask("news")).troubles[0].text, /never distance > 20/);
  const { script, failed } = await ask("test");
  write(script, "s.script");
  assert.deepEqual([failed, wile("run", "sentry.wile", "s.script").status], [true, 1]);
});

test("an edit rewrites only its own words", async (t) => {
  const live = await serve(t, { change: (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}` });
  for (const [name, nth, column, words, before, after] of [
    ["SIGHT", 0, "value", "2 * 6", "= 10   # metres", "= 2 * 6   # metres"],
    ["Patrol", 0, "guard", "distance < 3", "distance < SIGHT && sees_player() -> Chase  #", "distance < 3 -> Chase  #"],
    ["Patrol", 0, "trigger", "noise, hit", "when distance < 3", "on noise, hit when distance < 3"],
    ["Patrol", 0, "priority", "-2", "< 3 ->", "< 3 priority -2 ->"],
    ["Patrol", 0, "trigger", "", "on noise, hit when", "when"],
    ["Patrol", 0, "target", "resume Rest", "-> Chase", "-> resume Rest"],
    ["Chase", 0, "timing", "3s", "after 2s when distance > SIGHT cooldown 5s", "after 3s when distance > SIGHT"],
    ["Alive", 0, "priority", "", " priority 100", ""],
    ["Alive", 1, "target", "Rest", "> 5 do", "> 5 -> Rest do"],
  ]) {
    const text = live.read();
    assert.deepEqual(await edit(live, name, nth, column, words), {});
    assert.equal(live.read(), text.replace(before, after));
  }
  assert.deepEqual(await edit(live, "NAP", 0, "value", "3s", 1), {});
  assert.match(live.read("habits.wile"), /^const NAP = 3s\n/);
});

test("an edit that would break the chart, spill or lose a comment writes nothing", async (t) => {
  const live = await serve(t);
  const text = live.read();
  for (const [name, nth, column, words, cause] of [
    ["Patrol", 0, "target", "Chaes", /did you mean Chase/], ["Patrol", 0, "guard", "distance <", /expected/],
    ["Patrol", 0, "guard", "hp < 1 # hm", /more than this cell/], ["Patrol", 0, "guard", "hp < 1 priority 3", /more than this cell/],
    ["SIGHT", 0, "value", "1; state Extra", /more than this cell/], ["SIGHT", 0, "guard", "1", /no such cell/],
    ["Chase", 1, "guard", "hp < 1", /comment/],
  ]) assert.match((await edit(live, name, nth, column, words)).error, cause);
  assert.equal(live.read(), text);
});

test("an edit never overwrites a newer save", async (t) => {
  const { ask, read, write } = await serve(t);
  const { revision } = await ask("news");
  const newer = read().replace("metres", "yards!");
  write(newer);
  for (let tries = 0; tries < 2; tries++)
    assert.match((await ask("edit", { revision, file: 0, row: 0, column: "value", words: "11" })).error, /saved meanwhile/);
  assert.equal(read(), newer);
});

test("an event carries only the values that are read when it comes", async (t) => {
  const { ask } = await serve(t, { change: (text) => text.replace("state Patrol {", "state Patrol { on noise when event.volume > 1 -> Chase\n on nudge -> Chase") });
  const { events } = (await ask("news")).inputs;
  const members = Object.fromEntries(events.map(({ name, members }) => [name, members.map((member) => member.name)]));
  assert.deepEqual(members, { hit: ["damage"], noise: ["volume"], nudge: [] });
});

test("with bindings, a chart has the game's names, and is held to them", async (t) => {
  const goblin = readFileSync(new URL("../bindings/goblin.wile", import.meta.url), "utf8");
  const { ask, read, write } = await serve(t, { change: () => goblin, flags: ["--bindings", process.env.BINDINGS] });
  const { revision, problems, inputs } = await ask("news");
  assert.deepEqual(problems, []);
  assert.ok(inputs.fields.some(({ name }) => name === "distance"));
  assert.match((await ask("run", { line: "send noise" })).said, /\+Fight/);
  assert.match((await edit({ ask }, "Roam", 1, "guard", "sees_playre()")).error, /did you mean sees_player/);
  write(read().replace("wander", "wonder"));
  let news;
  while ((news = await ask("news")).revision === revision);
  assert.match(news.problems[0].text, /wonder/);
});

test("a chart that cannot run is drawn, but never in place of one that can", async (t) => {
  const { ask, read, write } = await serve(t, { change: (text) => text.replace("hp <= 0", "hq <= 0") });
  const nextNews = async (last, from, to) => {
    write(read().replace(from, to));
    for (;;) {
      const news = await ask("news");
      if (news.revision > last.revision) return news;
    }
  };
  const drawn = await ask("news");
  assert.equal(drawn.onlyDraws, true);
  assert.match(JSON.parse(drawn.feed.recording).charts[0].svg, /Patrol/);
  assert.match((await ask("tick", { length: "1s", count: 1 })).error, /no chart to run/);
  const mended = await nextNews(drawn, "hq <= 0", "hp <= 0");
  const broken = await nextNews(mended, "hp <= 0", "hq <= 0");
  assert.deepEqual([mended.onlyDraws, broken.onlyDraws, broken.feed.have.edition], [false, false, mended.feed.have.edition]);
  assert.match(broken.problems[0].text, /hq/);
});
