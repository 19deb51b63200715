// Starts `wile live` on a scratch copy of the sentry. CTest sets WILE.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** It stops with the test `t`, and must do so cleanly. */
export async function serve(t, { flags = [], change = (text) => text } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "wile-live-"));
  const read = (name = "sentry.wile") => readFileSync(join(folder, name), "utf8");
  // Whole, so that no test sees half a save.
  const write = (text, name = "sentry.wile") => {
    writeFileSync(join(folder, "draft"), text);
    renameSync(join(folder, "draft"), join(folder, name));
  };
  for (const name of ["sentry.wile", "habits.wile"]) copyFileSync(new URL(name, import.meta.url), join(folder, name));
  write(change(read()));
  const child = spawn(process.env.WILE, ["live", "sentry.wile", "--no-open", ...flags], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const stop = async () => {
    child.kill("SIGINT");
    assert.deepEqual(await exit, [0, null]);
  };
  t.after(() => stop().finally(() => rmSync(folder, { recursive: true })));
  const [address] = await once(createInterface(child.stdout), "line");
  const post = async (body) => (await fetch(`${address}ask`, { method: "POST", body })).json();
  const ask = (what, details) => post(JSON.stringify({ version: 1, ask: what, ...details }));
  const wile = (...words) => spawnSync(process.env.WILE, words, { cwd: folder, encoding: "utf8" });
  return { address, read, write, post, ask, wile, stop };
}
