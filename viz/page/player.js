// The agent and the step in view, and the controls that move them.
"use strict";

/** How fast a recording plays by step, at 1×. */
const STEPS_PER_SECOND = 4;

/** Whether a key is for a control of a live page, such as a box that is being typed in. @param {KeyboardEvent} event */
function takesKey({ target, key }) {
  if (!(target instanceof Element) || target.closest("nav, header")) return false;
  return target.matches("input, textarea, select") || (key === " " && target.matches("form button, summary"));
}

class Player {
  /** @type {Map<number, Track>} made when first shown */ tracks = new Map();
  agent = byId("agent", HTMLSelectElement);
  axis = byId("axis", HTMLSelectElement);
  scrubber = byId("scrubber", HTMLInputElement);
  step = 0;
  /** The pending animation frame while playing, or 0. */
  frame = 0;
  bookmarkTimer = 0;
  /** @type {{time: number, steps: Map<Track, number>} | null} the moment in view, while only the agent changes */
  moment = null;
  changes = new ChangeList((step) => this.seek(step));

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.describe();
    this.agent.selectedIndex = this.bookmark().agent;
    this.track = this.chosenTrack();
    this.diagram = new Diagram(byId("diagram", HTMLElement), (hook) => this.pickPart(hook));
    this.timeline = new Timeline(this.track, (step) => this.seek(step), (steps) => this.visit(steps));
    this.connect();
    this.openBookmark();
  }

  /** The agent that the address names, and the step if it names one. */
  bookmark() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const number = (/** @type {string} */ name) => parseInt(fields.get(name) ?? "") || 0;
    return { agent: clamp(number("agent"), 0, this.agent.length - 1), step: fields.has("step") ? number("step") : null };
  }

  openBookmark() {
    const { agent, step } = this.bookmark();
    this.agent.selectedIndex = agent;
    this.track = this.chosenTrack();
    this.loadTrack();
    this.show(step ?? this.track.changes.find((change) => this.track.active.at(change).length) ?? 0);
  }

  describe() {
    const { file, agents, charts, lostBytes, records } = this.recording;
    document.title = `${file} · Wilechart ${document.body.classList.contains("live") ? "live" : "replay"}`;
    fill("file", [file]);
    agents.forEach(({ name, entries }, i) => {
      const chart = charts[entries[1]].name;
      const text = chart && chart !== name ? `${name} (${chart})` : name;
      (this.agent.options[i] ?? this.agent.appendChild(new Option())).text = text;
    });
    this.agent.length = agents.length;
    fill("cut", [`Cut short or damaged: showing the first ${counted(records, "record")}`]);
    byId("cut", HTMLElement).hidden = !lostBytes;
  }

  /** Takes a recording that has grown or started again. It follows the end, unless an earlier step is in view. @param {Recording} recording */
  update(recording) {
    const { track: before, timeline, axis } = this;
    const follows = this.step === before.last;
    const [chosenAxis, from, span] = [axis.value, timeline.from, timeline.isFitted() ? Infinity : timeline.span];
    const { name } = this.recording.agents[this.agent.selectedIndex];
    this.recording = recording;
    this.tracks.clear();
    this.describe();
    // A new recording numbers its agents afresh.
    if (recording.agents[this.agent.selectedIndex]?.name !== name) this.agent.selectedIndex = Math.max(0, recording.agents.findIndex((agent) => agent.name === name));
    this.track = this.chosenTrack();
    // To the diagram it is the same agent, so the view stays. So do the buttons of changes, if the recording only grew.
    this.diagram.track = this.track;
    if (this.changes.track?.versions.at(0).chart === this.track.versions.at(0).chart) this.changes.track = this.track;
    this.loadTrack(before.duration ? chosenAxis : "time");
    timeline.look(from, span);
    this.show(follows ? Infinity : this.step);
  }

  chosenTrack() {
    const agent = this.agent.selectedIndex;
    const track = this.tracks.get(agent) ?? new Track(this.recording, agent);
    this.tracks.set(agent, track);
    return track;
  }

  loadTrack(wantedAxis = "time") {
    const { track, axis } = this;
    axis.value = track.duration ? wantedAxis : "step";
    axis.disabled = !track.duration;
    this.scrubber.max = String(track.last);
    // Room for the longest texts, so that the scrubber keeps still under the pointer.
    byId("clock", HTMLElement).style.width = `${clockText(track.times[track.last]).length}ch`;
    byId("position", HTMLElement).style.width = `${positionText(track.last, track.last).length}ch`;
    fill("summary", [`${durationText(track.duration)}, ${counted(track.last, "step")}, ${counted(track.events.length, "event")}`]);
    this.timeline.load(track, axis.value === "time");
  }

  /** Keeps the time, so that two agents can be compared, and comes back to the very step. @param {number} agent */
  chooseAgent(agent) {
    const moment = this.moment ?? { time: this.track.times[this.step], steps: new Map() };
    moment.steps.set(this.track, this.step);
    this.agent.selectedIndex = (agent + this.agent.length) % this.agent.length;
    this.track = this.chosenTrack();
    this.loadTrack();
    this.seek(moment.steps.get(this.track) ?? this.track.stepAt(moment.time));
    this.moment = moment;
  }

  connect() {
    const help = byId("help", HTMLDialogElement);
    /** @type {[id: string, keys: string[], action: () => void][]} */
    const commands = [
      ["play", [" "], () => (this.frame ? this.pause() : this.play())],
      ["previous", ["ArrowLeft"], () => this.seek(this.step - 1)],
      ["next", ["ArrowRight"], () => this.seek(this.step + 1)],
      ["previous-change", ["Shift+ArrowLeft"], () => this.seekChange(lastAtMost(this.track.changes, this.step - 1))],
      ["next-change", ["Shift+ArrowRight"], () => this.seekChange(lastAtMost(this.track.changes, this.step) + 1)],
      ["", ["Home"], () => this.seek(0)],
      ["", ["End"], () => this.seek(Infinity)],
      ["", ["["], () => this.chooseAgent(this.agent.selectedIndex - 1)],
      ["", ["]"], () => this.chooseAgent(this.agent.selectedIndex + 1)],
      ["zoom-in", ["+", "="], () => this.diagram.zoom(1.25)],
      ["zoom-out", ["-"], () => this.diagram.zoom(0.8)],
      ["fit", ["0"], () => [this.diagram, this.timeline].forEach((view) => view.fit())],
      ["show-help", ["?"], () => help.showModal()],
    ];
    for (const [id, , action] of commands) if (id) byId(id, HTMLButtonElement).onclick = action;
    document.addEventListener("keydown", (event) => {
      const key = event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key;
      const command = commands.find(([, keys]) => keys.includes(key));
      // Some keyboards need Alt or AltGr for brackets.
      const modified = event.metaKey || (event.altKey ? key.length > 1 : event.ctrlKey);
      if (!command || modified || help.open || takesKey(event)) return;
      event.preventDefault();
      command[2]();
    });
    addEventListener("hashchange", () => {
      this.openBookmark();
      this.pause();
    });
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
    this.agent.onchange = () => this.chooseAgent(this.agent.selectedIndex);
    this.axis.onchange = () => {
      this.timeline.load(this.track, this.axis.value === "time");
      this.seek(this.step);
    };
  }

  /** @param {number} index */
  show(index) {
    this.step = clamp(index, 0, this.track.last);
    this.moment = null;
    const step = new Step(this.track, this.step);
    this.scrubber.valueAsNumber = this.step;
    fill("clock", [clockText(step.time)]);
    fill("position", [positionText(this.step, this.track.last)]);
    this.diagram.show(step);
    this.timeline.show(step);
    this.changes.show(step);
    showPanel(step);
  }

  /** @param {number} step */
  seek(step) {
    this.show(step);
    this.pause();
  }

  /** @param {number} change */
  seekChange(change) {
    this.seek(this.track.changes[change] ?? (change < 0 ? 0 : Infinity));
  }

  /** Goes to the next of these steps, round and round. @param {number[]} steps */
  visit(steps) {
    if (steps.length) this.seek(steps[(lastAtMost(steps, this.step) + 1) % steps.length]);
  }

  /** @param {string} hook */
  pickPart(hook) {
    const { lanes, fired } = this.track.versions.at(this.step);
    const index = Number(hook.slice(1));
    this.visit(hook.startsWith("s") ? lanes[index].entered : fired[index]);
  }

  play() {
    if (this.step === this.track.last) this.show(0);
    const { byTime } = this.timeline;
    let place = this.timeline.placeOf(this.step);
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      const seconds = (Math.min(now - before, 250) / 1000) * Number(byId("speed", HTMLSelectElement).value);
      before = now;
      place += seconds * (byTime ? 1e9 : STEPS_PER_SECOND);
      const step = byTime ? this.track.stepAt(place) : Math.floor(place);
      if (step !== this.step) this.show(step);
      if (this.step < this.track.last) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.frame = requestAnimationFrame(advance);
    fill("play", ["Pause"]);
  }

  /** The address then names the step, once it has rested: browsers limit how often it may change. */
  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    fill("play", ["Play"]);
    clearTimeout(this.bookmarkTimer);
    this.bookmarkTimer = setTimeout(() => history.replaceState(null, "", `#agent=${this.agent.selectedIndex}&step=${this.step}`), 300);
  }
}
