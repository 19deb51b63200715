// The page of `wile live --attach`. cli/live/attach.c is the other end.
"use strict";

/** As in lib/live/live_state.h. */
const MOST_FOLLOWED = 8;
/** Following one agent costs as much as counting thousands, so in a game of this size it waits for a click. */
const LARGE_GAME = 1000;

/** @typedef {{status: string, standing: string, port: number, connections: number, parts: {number: number, lastFrame: number}[]}} GameNews */

/** @param {GameNews} news @param {GameStatus} status */
function standingText({ standing, port, connections }, { paused, frame, kinds }) {
  if (standing === "stranger") return `Port ${port} belongs to something other than a game of this version`;
  if (standing === "unanswered") return `The game on port ${port} does not answer: it is stalled, or attached elsewhere`;
  if (standing === "absent") return `${connections ? "The game has gone. Waiting for it" : "Waiting for a game"} on port ${port}`;
  if (paused) return `Paused after frame ${GROUPED.format(frame)}`;
  if (standing === "silent") return `The game has stalled after frame ${GROUPED.format(frame)}`;
  return kinds.size ? `Frame ${GROUPED.format(frame)}` : "The game has named no agents; see wile_live_name";
}

/** @param {GameNews["parts"]} parts */
function partsText(parts) {
  const dropped = parts[0].number ? `, and ${GROUPED.format(parts[0].number)} dropped` : "";
  return `The timeline began afresh: ${counted(parts.length, "earlier recording")} kept${dropped}`;
}

class GamePage {
  status = new GameStatus("");
  /** The connection in which an agent was last picked for the user. */
  greeted = 0;
  /** @type {Member | null} to bring into view once its records come */ wanted = null;
  /** The last hit of a breakpoint whose agent was brought into view. */
  shownHit = "";
  /** The step that was shown for it, or -1. The next order leaves that for the latest. */
  hitStep = -1;
  /** Whether the agent in view was followed only for the picture of its chart. */
  isGlimpse = false;
  refusal = "";
  pause = gameButton("Pause game", "Pause or resume the game", () => this.order(this.status.paused ? "resume" : "pause"));
  step = gameButton("Frame", "Run one frame of the game", () => this.order("step"));
  now = gameButton("Now", "Go to the latest step, and keep up (End)", () => this.follower.player?.seek(Infinity));
  save = gameButton("Save", "Save the recording, for wile replay", () => this.saveRecording());
  swap = gameButton("Why", "Show the step, or the crowd", () => this.swapPanels());
  standing = make("span", "");
  said = make("output", "");
  followed = new ItemList("followed", "Followed");
  earlier = new ItemList("earlier", "Earlier recordings");
  crowd = new CrowdView((member) => this.follow(member));
  control = new ControlView((...fields) => this.order(...fields));
  /** What needs a game. */
  orders = make("div", "", ...this.crowd.elements, ...this.control.elements, this.followed.element);
  follower = new Follower((news) => this.show(news));

  constructor() {
    const bar = make("div", "", this.pause, this.step, this.now, this.save, this.standing, this.said, this.swap);
    const panel = make("div", "", this.orders, this.earlier.element);
    this.follower.keepsPast = true;
    [bar.id, panel.id, this.standing.id, this.said.id, this.swap.id] = ["game-bar", "game-panel", "standing", "game-said", "swap"];
    // Space is for the button that has the focus, and not for playback.
    for (const part of [bar, panel]) part.addEventListener("keydown", (event) => event.key === " " && event.stopPropagation());
    document.querySelector("header")?.after(bar, panel);
    document.body.classList.add("game");
  }

  swapPanels() {
    this.swap.textContent = document.body.classList.toggle("shows-step") ? "Crowd" : "Why";
  }

  /** @param {(string | number)[]} fields */
  order(...fields) {
    const { player } = this.follower;
    if (player?.step === this.hitStep) player.seek(Infinity);
    this.hitStep = -1;
    this.refusal = "";
    return ask("order", { line: fields.map((field) => String(field).replaceAll("\t", " ")).join("\t") })
      .catch((error) => (this.refusal = error.message));
  }

  /** @param {Member} member */
  async follow(member) {
    const { followed } = this.status;
    const isNew = !followed.some(({ name, index }) => name === member.name && index === member.index);
    if (isNew && followed.length === MOST_FOLLOWED) await this.order("leave", followed[0].name, followed[0].index);
    this.wanted = member;
    this.isGlimpse = false;
    if (this.follower.isHoldingBack) this.follower.player?.seek(Infinity);
    if (isNew) await this.order("follow", member.name, member.index);
  }

  /** A chart's picture comes with the recording, so one of its agents is followed, if only for a moment. */
  async showLargestCrowd() {
    const [{ first, count }] = [...this.status.kinds.values()].sort((a, b) => b.count - a.count);
    await this.follow(first);
    this.isGlimpse = count >= LARGE_GAME;
    if (this.isGlimpse) await this.order("leave", first.name, first.index);
  }

  /** @param {number} [part] the number of an earlier one */
  async saveRecording(part) {
    /** @type {{hex?: string}} */
    const { hex } = await ask("save", { part }).catch((error) => (this.refusal = error.message));
    if (!hex) return;
    const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: `game${part === undefined ? "" : `-${part + 1}`}.wilerec` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  /** An agent that was followed twice is in the recording twice. @param {string} title */
  recordedAs(title) {
    return this.follower.player?.recording.agents.map(({ name }) => name).lastIndexOf(title) ?? -1;
  }

  /** @param {GameNews} news */
  show(news) {
    const { player } = this.follower;
    const isAttached = news.standing === "attached" || news.standing === "silent";
    const status = (this.status = new GameStatus(news.status));
    if (isAttached && status.kinds.size && this.greeted !== news.connections) {
      this.greeted = news.connections;
      if (!status.followed.length) this.showLargestCrowd();
    }
    const hit = isAttached && status.hit ? `${news.connections} ${status.hit.serial}` : this.shownHit;
    if (status.hit && hit !== this.shownHit) this.follow(status.hit);
    this.shownHit = hit;
    if (player) this.showWanted(player);
    if (player) this.showCrowdAlone(player, !status.followed.length && this.isGlimpse);
    this.showBar(news, isAttached);
    this.orders.inert = !isAttached;
    this.crowd.show(status, player);
    this.control.show(status, player);
    this.followed.show(status.followed.map(({ name, index, title }) => ({ text: title, note: "leave", pick: () => this.order("leave", name, index) })));
    this.earlier.show(news.parts.map(({ number, lastFrame }) =>
      ({ text: `${number + 1}: up to frame ${GROUPED.format(lastFrame)}`, note: "save", pick: () => this.saveRecording(number) })).reverse());
  }

  /** With no agent to show, the whole picture takes its room. @param {Player} player @param {boolean} isAlone */
  showCrowdAlone({ diagram }, isAlone) {
    const wasAlone = document.body.classList.contains("crowd-alone");
    document.body.classList.toggle("crowd-alone", isAlone);
    if (isAlone) diagram.unlight();
    if (isAlone && !wasAlone) diagram.fit();
    if (wasAlone && !isAlone) diagram.fitLegibly();
  }

  /** @param {Player} player */
  showWanted(player) {
    const squad = () => this.status.followed.map(({ title }) => this.recordedAs(title)).filter((agent) => agent >= 0);
    player.timeline.moreRows = () => (squad().length > 1 ? squad().map((agent) => squadRow(player, agent)) : []);
    const wanted = this.status.followed.find(({ name, index }) => name === this.wanted?.name && index === this.wanted.index);
    if (!wanted || this.follower.isHoldingBack || this.recordedAs(wanted.title) < 0) return;
    player.chooseAgent(this.recordedAs(wanted.title));
    // More steps of the same frame may have followed the one that hit a breakpoint.
    this.hitStep = this.wanted && "serial" in this.wanted ? (player.track.changes.at(-1) ?? -1) : -1;
    this.wanted = null;
    player.seek(this.hitStep < 0 ? Infinity : this.hitStep);
  }

  /** @param {GameNews} news @param {boolean} isAttached */
  showBar(news, isAttached) {
    const { paused, gaps, said, failed } = this.status;
    const { player } = this.follower;
    const notes = [
      this.refusal || (isAttached ? said : ""),
      gaps ? `Steps were dropped ${counted(gaps, "time")}, since the page fell behind` : "",
      this.isGlimpse && isAttached ? "Click a count or a name to follow that agent" : "",
      this.follower.isHoldingBack ? "A new recording has begun; Now shows it" : "",
      news.parts.length && !this.status.hit ? partsText(news.parts) : "",
    ];
    const label = paused && isAttached ? "Resume game" : "Pause game";
    if (this.pause.textContent !== label) this.pause.textContent = label;
    this.pause.disabled = this.step.disabled = !isAttached;
    this.save.disabled = !player;
    this.now.disabled = !player || player.step === player.track.last;
    this.standing.textContent = standingText(news, this.status);
    this.said.textContent = this.said.title = notes.filter(Boolean).join(" · ");
    this.said.className = this.refusal || failed || gaps ? "failed" : "";
  }
}

SOURCES.game = () => new GamePage();
