// A game's crowds: its status, the counts on the diagram, the lists, and the squad on the timeline.
"use strict";

const MOST_LISTED = 5;
const MILLISECONDS_TO_AIM = 1000;
/** As a share of its full size on the screen. */
const SMALLEST_BADGE = 0.85;

/**
 * @typedef {{name: string, index: number}} Member One of the agents that the game gave a name.
 * @typedef {{state: string, count: number, oldest: Member | null, milliseconds: number}} Tally
 * @typedef {{chart: string, count: number, first: Member, tallies: Map<string, Tally>}} Kind All the agents of one chart.
 * @typedef {{text: string, note?: string, mark?: boolean, pick: () => void}} Item
 */

/** A status message; lib/live/protocol.h describes its lines. */
class GameStatus {
  paused = false;
  frame = 0;
  gaps = 0;
  /** Of the oldest count, in milliseconds. */
  age = 0;
  said = "";
  failed = false;
  /** @type {Map<string, Kind>} */ kinds = new Map();
  /** @type {Map<string, number>} by name */ counts = new Map();
  /** @type {(Member & {changes: number})[]} */ flickering = [];
  /** @type {(Member & {text: string})[]} */ broken = [];
  /** @type {(Member & {text: string})[]} */ doubted = [];
  /** @type {(Member & {serial: string}) | null} who has paused the game */ hit = null;
  /** @type {(Member & {title: string})[]} */ followed = [];
  /** @type {string[][]} each a kind, a name, and whom it is for */ breakpoints = [];

  /** @param {string} text */
  constructor(text) {
    let [crowd, chart] = ["", ""];
    for (const line of text.split("\n")) {
      const [word, ...fields] = line.split("\t");
      const [first, second, third] = fields;
      const member = { name: first, index: Number(second) };
      if (word === "game") [this.paused, this.frame, this.gaps, this.age] = [first === "1", Number(second), Number(third), Number(fields[3])];
      if (word === "said") [this.failed, this.said] = [first === "1", second];
      if (word === "flicker") this.flickering.push({ ...member, changes: Number(third) });
      if (word === "broken") this.broken.push({ ...member, text: third });
      if (word === "doubt") this.doubted.push({ ...member, text: third });
      if (word === "hit") this.hit = { ...member, serial: third };
      if (word === "follow") this.followed.push({ ...member, title: third });
      if (word === "break") this.breakpoints.push(fields);
      if (word === "crowd") this.addCrowd((crowd = first), (chart = second), Number(third));
      if (word === "in") this.addTally(crowd, chart, fields);
    }
  }

  /** @param {string} name @param {string} chart @param {number} count */
  addCrowd(name, chart, count) {
    const kind = this.kinds.get(chart) ?? { chart, count: 0, first: { name, index: 0 }, tallies: new Map() };
    kind.count += count;
    this.kinds.set(chart, kind);
    this.counts.set(name, count);
  }

  /** @param {string} name @param {string} chart @param {string[]} fields */
  addTally(name, chart, [state, count, index, milliseconds]) {
    const tallies = this.kinds.get(chart)?.tallies;
    const tally = tallies?.get(state) ?? { state, count: 0, oldest: null, milliseconds: -1 };
    tally.count += Number(count);
    if (Number(milliseconds) > tally.milliseconds) [tally.oldest, tally.milliseconds] = [{ name, index: Number(index) }, Number(milliseconds)];
    tallies?.set(state, tally);
  }

  /** @param {Member} member */
  titleOf({ name, index }) {
    return (this.counts.get(name) ?? 0) > 1 ? `${name} #${index}` : name;
  }
}

/** Buttons that change in place, so that news cannot take one away in mid-click. They keep still while the pointer moves over them. */
class ItemList {
  stillUntil = 0;

  /** @param {string} id @param {string} heading */
  constructor(id, heading) {
    this.list = make("div", "items");
    this.list.id = id;
    this.element = make("section", "", make("h3", "", heading), this.list);
    this.element.hidden = true;
    this.list.onpointermove = () => (this.stillUntil = performance.now() + MILLISECONDS_TO_AIM);
    this.list.onpointerleave = this.list.onclick = () => (this.stillUntil = 0);
  }

  /** @param {Item[]} items */
  show(items) {
    if (performance.now() < this.stillUntil) return;
    this.element.hidden = !items.length;
    while (this.list.children.length > items.length) this.list.lastElementChild?.remove();
    items.forEach(({ text, note = "", mark = false, pick }, i) => {
      const button = /** @type {HTMLElement} */ (this.list.children[i] ?? this.list.appendChild(make("button", "", make("span", ""), make("small", ""))));
      [button.children[0].textContent, button.children[1].textContent] = [text, note];
      button.title = `${text} ${note}`;
      button.classList.toggle("marked", mark);
      button.onclick = pick;
    });
  }
}

class CrowdView {
  kinds = new ItemList("kinds", "Crowds");
  broken = new ItemList("broken", "Breaking a property");
  doubted = new ItemList("doubted", "Not judged yet");
  flickering = new ItemList("flickering", "Flickering");
  longest = new ItemList("longest", "Longest in one state");
  age = Object.assign(make("p", ""), { id: "age" });
  elements = [this.kinds, this.broken, this.doubted, this.flickering, this.longest].map(({ element }) => element);
  /** @type {WeakMap<Element, SVGGElement>} by the shape of their state */ badges = new WeakMap();

  /** @param {(member: Member) => void} follow */
  constructor(follow) {
    this.follow = follow;
    this.kinds.element.append(this.age);
  }

  /** @param {GameStatus} status @param {Player | null} player */
  show(status, player) {
    const chart = player?.diagram.chart;
    const kind = chart ? status.kinds.get(chart.name) : undefined;
    const item = (/** @type {Member} */ member, /** @type {string} */ note) => ({ text: status.titleOf(member), note, pick: () => this.follow(member) });
    const finals = new Set(chart?.states.filter(({ final }) => final).map(({ label }) => label));
    const stays = [...(kind?.tallies.values() ?? [])].filter(({ state }) => !finals.has(state));
    this.kinds.show([...status.kinds.values()].map((one) =>
      ({ text: one.chart || one.first.name, note: counted(one.count, "agent"), mark: one === kind, pick: () => this.follow(one.first) })));
    this.broken.show(status.broken.slice(0, MOST_LISTED).map((one) => item(one, one.text)));
    this.doubted.show(status.doubted.slice(0, MOST_LISTED).map((one) => item(one, `${one.text}: overdue, unless it was met before the agent was watched`)));
    this.age.textContent = status.age < 100 ? "" : `Sampled: each agent is seen every ${(status.age / 1000).toFixed(1)} s`;
    this.flickering.show(status.flickering.slice(0, MOST_LISTED).map((one) => item(one, `${one.changes} changes a second`)));
    this.longest.show(stays.sort((a, b) => b.milliseconds - a.milliseconds).slice(0, MOST_LISTED).flatMap(({ oldest, state, milliseconds }) =>
      (oldest && milliseconds >= 100 ? [item(oldest, `${state}, ${(milliseconds / 1000).toFixed(1)} s or more`)] : [])));
    if (player) this.showCounts(player.diagram, kind);
  }

  /** @param {Diagram} diagram @param {Kind | undefined} kind */
  showCounts(diagram, kind) {
    const states = diagram.chart?.states ?? [];
    const shapes = ownShapes(diagram, states);
    const tallies = foldTallies(states, shapes, kind);
    states.forEach(({ label }, index) => {
      const [shape, tally] = [shapes[index], tallies[index]];
      if (!(shape instanceof SVGGElement) || (!tally && !this.badges.has(shape))) return;
      const badge = this.badges.get(shape) ?? makeBadge(shape, label);
      this.badges.set(shape, badge);
      badge.style.display = tally ? "" : "none";
      const text = GROUPED.format(tally?.count ?? 0);
      const width = 12 + 7 * text.length;
      // It hangs out to the right, clear of the name, and stays legible when the picture is small.
      badge.style.transform = `${badge.dataset.place} scale(${Math.max(1, SMALLEST_BADGE / diagram.view.scale)})`;
      badge.children[1].setAttribute("x", String(width / 2 - 8));
      badge.children[0].setAttribute("width", String(width));
      badge.children[1].textContent = text;
      badge.onpointerdown = (event) => {
        event.stopPropagation();
        if (tally?.oldest) this.follow(tally.oldest);
      };
    });
  }
}

/** Each state's shape, or nothing if it is hidden in a folded one. @param {Diagram} diagram @param {State[]} states */
function ownShapes(diagram, states) {
  const shapeOf = (/** @type {number} */ index) => diagram.parts.get(`s${index}`)?.[0];
  return states.map(({ parent }, index) => (shapeOf(index) === shapeOf(parent) ? undefined : shapeOf(index)));
}

/**
 * Each state's tally. A folded state has those of the leaves that it hides.
 * @param {State[]} states @param {(Element | undefined)[]} shapes @param {Kind | undefined} kind
 */
function foldTallies(states, shapes, kind) {
  const tallies = states.map(({ label }) => kind?.tallies.get(label));
  // Children come after their parents.
  for (let index = states.length - 1; index > 0; index--) {
    const [own, { parent }] = [tallies[index], states[index]];
    if (!own || shapes[index]) continue;
    const siblings = tallies[parent] ?? { ...own, count: 0 };
    // The same agents are in every region of a parallel state.
    const count = states[parent].parallel ? Math.max(own.count, siblings.count) : own.count + siblings.count;
    tallies[parent] = { ...(own.milliseconds > siblings.milliseconds ? own : siblings), count };
  }
  return tallies;
}

/** A count on a state's top right corner, above the rest of the picture. @param {SVGGElement} shape @param {string} label */
function makeBadge(shape, label) {
  const part = (/** @type {string} */ tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const badge = /** @type {SVGGElement} */ (part("g"));
  const { x, y, width } = shape.getBBox();
  badge.append(part("rect"), part("text"), part("title"));
  badge.children[2].textContent = `Follow the agent that has been longest in ${label}`;
  badge.classList.add("badge");
  badge.dataset.state = label;
  badge.dataset.place = `translate(${x + width - 4}px, ${y}px)`;
  shape.closest(".graph")?.append(badge);
  return badge;
}

/**
 * One row of the timeline with all of an agent's stays, for comparing the agents of a squad.
 * @param {Player} player @param {number} agent @returns {Row}
 */
function squadRow(player, agent) {
  const { timeline } = player;
  const element = make("div", "lane squad", make("span", "", player.recording.agents[agent].name));
  element.classList.toggle("lit", agent === player.agent.selectedIndex);
  element.onpointerdown = () => player.chooseAgent(agent);
  const track = player.tracks.get(agent) ?? new Track(player.recording, agent);
  player.tracks.set(agent, track);
  const xAt = (/** @type {number} */ step) => {
    const time = track.times[step];
    return timeline.byTime ? ((time - timeline.from) / timeline.span) * timeline.width : timeline.xOf(timeline.track.stepAt(time));
  };
  const paint = (/** @type {number} */ top) => track.active.steps.forEach((step, i) => {
    const [start, end] = [Math.max(xAt(step), 0), Math.min(xAt(track.active.steps[i + 1] ?? track.last), timeline.width)];
    const active = track.active.values[i];
    if (end <= start || !active.length) return;
    const { pen, rowHeight } = timeline;
    const { states } = track.versions.at(step).chart;
    const leaves = active.filter((state, at) => states[active[at + 1]]?.parent !== state);
    pen.fillStyle = LANE_COLOURS[leaves.reduce((sum, leaf) => sum + leaf) % LANE_COLOURS.length];
    pen.fillRect(start, top + 2, Math.max(end - start - 1, 1), rowHeight - 4);
    if (end - start < 24) return;
    const text = leaves.map((leaf) => states[leaf].name).join(" ");
    pen.font = "11px system-ui, sans-serif";
    pen.fillStyle = timeline.style.getPropertyValue("--ground");
    if (pen.measureText(text).width + 8 < end - start) pen.fillText(text, start + 4, top + rowHeight - 6);
  });
  return { element, paint };
}
