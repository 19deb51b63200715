// The page of `wile live CHART`: it joins the workbench, the problems and the table to the server.
"use strict";

/**
 * @typedef {object} SimulationNews The first four come only with a new revision of the files.
 * @property {Problem[]} [problems]
 * @property {TableFile[]} [files]
 * @property {Inputs} [inputs]
 * @property {boolean} [onlyDraws] there is a picture, but no chart that can run
 * @property {number} revision
 * @property {Feed | null} feed
 * @property {Problem[]} [troubles] what the session has met
 * @property {Readings} [readings]
 */

const TICK_MILLISECONDS = [16, 33, 100, 1000];

class Simulation {
  revision = -1;
  /** @type {Problem[]} */ problems = [];
  /** What the user does is done in order, each thing with the news of the last. */
  queue = Promise.resolve(true);
  /** The timer of the next ticks while it runs, or 0. */
  timer = 0;
  follower = new Follower((news) => this.show(news), () => ({ revision: this.revision }));
  bench = new Workbench((line) => this.act("run", { line }), () => this.askWhy());
  problemList = new ProblemList();
  tuning = new Tuning((cell, words) => this.act("edit", { ...cell, words }));
  length = Object.assign(document.createElement("select"), { ariaLabel: "Length of a tick", onchange: () => this.askWhy() });
  runButton = Object.assign(makeButton("Run", () => (this.timer ? this.stop() : this.run()), "Tick in real time"), { id: "run" });
  tuneButton = makeButton("Tune", () => this.showTuning(this.tuneButton.ariaPressed !== "true"), "Edit constants and transitions");
  notice = Object.assign(make("p", ""), { id: "notice", role: "alert" });

  constructor() {
    this.length.append(...TICK_MILLISECONDS.map((length) => new Option(`${length}ms`)));
    const buttons = make("div", "group buttons", this.runButton, makeButton("Tick", () => this.tick(1), "One tick"), this.length,
      makeButton("Restart", () => this.act("restart"), "Forget the session, and start afresh"),
      makeButton("Save test", () => this.save(), "Download the session as a script"), this.tuneButton);
    const form = Object.assign(make("form", "", buttons, this.notice, this.bench.element), { id: "bench", ariaLabel: "Simulation" });
    form.onsubmit = (event) => event.preventDefault();
    document.body.classList.add("simulated");
    byId("stage", HTMLElement).before(form);
    byId("stage", HTMLElement).prepend(this.problemList.element);
    byId("timeline", HTMLElement).after(this.tuning.element);
    this.showTuning(false);
  }

  /** @param {SimulationNews} news */
  show({ revision, problems, files, inputs, onlyDraws, troubles = [], readings, feed }) {
    this.revision = revision;
    this.problems = problems ?? this.problems;
    const isDrawing = document.body.classList.toggle("only-draws", onlyDraws ?? document.body.classList.contains("only-draws"));
    const isOutdated = readings && this.problems.some(({ isError }) => isError);
    this.problemList.show([...this.problems, ...troubles], isDrawing ? "This chart can be drawn, but not run." : isOutdated ? "This is the last good chart." : "");
    if (files) {
      fill("file", [baseName(files[0]?.path ?? "")]);
      this.tuning.show(files);
      this.tuneButton.hidden = !files.some(({ rows }) => rows.length) && this.tuneButton.ariaPressed !== "true";
    }
    if (inputs) this.bench.load(inputs);
    if (readings) this.bench.show(readings);
    if (feed && readings) this.askWhy();
  }

  /** The table takes the timeline's place. @param {boolean} isShown */
  showTuning(isShown) {
    this.tuneButton.ariaPressed = String(isShown);
    this.tuning.element.hidden = !isShown;
    byId("timeline", HTMLElement).hidden = isShown;
  }

  async askWhy() {
    const answer = await ask("run", { line: this.bench.whyLine(this.length.value) }).catch((error) => ({ said: ` ${error.message}` }));
    this.bench.showReasons(answer.said);
  }

  /**
   * Sends a message, shows what came of it, and says whether all went well.
   * @param {string} what @param {object} [details]
   * @param {boolean} isByHand so the page goes to the end, and drops its last notice
   */
  act(what, details = {}, isByHand = true) {
    this.queue = this.queue.then(async () => {
      const answer = await ask(what, { revision: this.revision, ...details }).catch((error) => error);
      if (answer instanceof Error || isByHand) this.notice.textContent = answer.message ?? "";
      await this.follower.refresh();
      if (isByHand && what !== "edit") this.follower.player?.seek(Infinity);
      if (what === "run") await this.askWhy();
      return !(answer instanceof Error || answer.failed);
    });
    return this.queue;
  }

  /** @param {number} count */
  tick(count, isByHand = true) {
    return this.act("tick", { length: this.length.value, count }, isByHand);
  }

  /** Ticks as time passes, until a tick fails. Time that a slow or hidden page missed is not made up. */
  run() {
    let owed = 0;
    let before = performance.now();
    const advance = async () => {
      const { timer } = this;
      const now = performance.now();
      const length = TICK_MILLISECONDS[this.length.selectedIndex];
      owed += Math.min(now - before, 500) * Number(byId("speed", HTMLSelectElement).value);
      before = now;
      const count = Math.floor(owed / length);
      owed -= count * length;
      const isWell = !count || (await this.tick(Math.min(count, 1000), false));
      if (timer !== this.timer) return;
      if (isWell) this.timer = setTimeout(advance, 30);
      else this.stop();
    };
    this.follower.player?.seek(Infinity);
    this.timer = setTimeout(advance);
    this.runButton.textContent = "Stop";
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.runButton.textContent = "Run";
  }

  async save() {
    await this.queue;
    const answer = await ask("test").catch((error) => error);
    this.notice.textContent = answer.message ?? (answer.failed ? "The script will fail, as this session did." : "");
    if (answer instanceof Error) return;
    const name = byId("file", HTMLElement).textContent?.replace(/\.[^.]*$/, "");
    const href = URL.createObjectURL(new Blob([answer.script], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: `${name}.script` }).click();
    URL.revokeObjectURL(href);
  }
}

SOURCES.simulation = () => new Simulation();
