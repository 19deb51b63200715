// The recording, and an index of each agent's steps by which any step is found at once.
"use strict";

/**
 * @typedef {{name: string, bool: boolean, enumeration?: string | null}} Named
 * @typedef {Named & {ownName: string, state: number}} Variable A state variable has a state.
 * @typedef {{name: string, label: string, parent: number, history: boolean, parallel: boolean, final: boolean, pause: string | null, freeze: string | null}} State
 * @typedef {object} Transition
 * @property {string} label
 * @property {number} source
 * @property {number[]} targets
 * @property {number[]} events
 * @property {string} trigger "a tick", "always", "any event" or ""
 * @property {number} priority
 * @property {number} mount the copy of a part that it is in, or -1
 * @property {boolean} implied by a sequence
 * @property {boolean} resumes
 * @property {boolean} exact it is tried at its deadline
 * @property {string | null} guard
 * @property {string | null} weight
 *
 * @typedef {object} Chart
 * @property {string} name
 * @property {string} svg
 * @property {State[]} states
 * @property {Transition[]} transitions
 * @property {(string | null)[]} actions
 * @property {{name: string, completes: number, outcome: string | null, members: Named[]}[]} events
 * @property {Variable[]} variables
 * @property {{name: string, value: string, enumeration: string | null}[]} constants
 * @property {[string, string][]} enumsOf such as event.clip, and its enum
 * @property {{parameters: string, arguments: string, outer: number}[]} mounts
 * @property {string[]} properties
 * @property {string[]} predicates
 *
 * @typedef {object} Recording
 * @property {string} file
 * @property {number} version of the recording's format
 * @property {number} records
 * @property {number} lostBytes after the last whole record
 * @property {Chart[]} charts
 * @property {{name: string, entries: number[]}[]} agents NaN, infinities and long decimals are in quotes
 * @property {string[]} texts
 *
 * @typedef {object} Lane One state, through every version of the chart that has its path.
 * @property {string} name
 * @property {number} depth
 * @property {Map<string, Lane>} children
 * @property {number[]} entered steps
 * @property {number[]} left steps; the number of steps for a stay that has not ended
 *
 * @typedef {Named & {steps: number[], values: number[]}} Series The changes of one variable.
 * @typedef {{chart: Chart, lanes: Lane[], series: Series[], fired: number[][]}} Version
 */

/** The kinds of entry, as in record_reader.h. An entry is its kind, an index, and what EXTRA counts. */
const ENTRY = Object.freeze({
  chart: 0, step: 1, event: 2, payload: 3, verdicts: 4, verdict: 5, answer: 6, omitted: 7, value: 8,
  active: 9, state: 10, exit: 11, transition: 12, enter: 13, action: 14, log: 15, dropped: 16,
  deferred: 17, error: 18, choice: 19, branch: 20, call: 21, writtenAnswer: 22, afterwards: 23,
  cutShort: 24, resting: 25, paused: 26, frozen: 27, broken: 28,
});
const EXTRA = [0, 1, 1, 1, 0, 2, 2, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 4, 1, 2, 0, 0, 0, 0, 0, 1];

/** As in record_format.h and why.h. */
const CAUSE = Object.freeze({ attach: 0, start: 1, stop: 2, load: 3, jump: 4, tick: 5, sent: 6, raised: 7, deadline: 8 });
const REASON = Object.freeze({
  fires: 0, guard: 1, soon: 2, cooling: 3, held: 4, outranked: 5, deferred: 6, noMerit: 8, undecided: 9,
  frozen: 10, spent: 11, repeats: 12,
});

/** @param {number} cause */
function hasEvent(cause) {
  return cause === CAUSE.sent || cause === CAUSE.raised;
}

/** Whether a step is a tick, a deadline or an event, and not a start, a load or the like. @param {number} cause */
function hasVerdicts(cause) {
  return cause === CAUSE.tick || cause === CAUSE.deadline || hasEvent(cause);
}

/**
 * The index of the last item that is at most `value`, or -1.
 * @param {ArrayLike<number>} sorted
 * @param {number} value
 */
function lastAtMost(sorted, value) {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** Something that holds from one step until it is set again. @template T */
class Changing {
  /** @type {number[]} */ steps = [];
  /** @type {T[]} */ values = [];

  /** @param {number} step @param {T} value */
  set(step, value) {
    this.steps.push(step);
    this.values.push(value);
  }

  /** @param {number} step */
  at(step) {
    return this.values[lastAtMost(this.steps, step)];
  }
}

/** Adds a step to a sorted list, once. @param {number[]} steps @param {number} step */
function mark(steps, step) {
  if (steps.at(-1) !== step) steps.push(step);
}

/** All that one agent did. Times are in nanoseconds. */
class Track {
  /** @type {number[]} */ times = [];
  /** @type {number[]} where each step's entries begin */ offsets = [];
  /** @type {number[]} steps that took a transition, or were not a tick or an event */ changes = [];
  /** @type {number[]} steps of an event */ events = [];
  /** @type {number[]} loads and rollbacks */ breaks = [];
  /** @type {number[]} steps with an error or a broken property */ errors = [];
  /** @type {Changing<Version>} */ versions = new Changing();
  /** @type {Changing<number[]>} the active states after a step */ active = new Changing();
  /** @type {Changing<number>} where the verdicts of ticks are */ tickVerdicts = new Changing();
  /** @type {Changing<number>} and those of events and deadlines */ eventVerdicts = new Changing();
  /** @type {Changing<number>} where the paused and frozen states are, or -1 */ resting = new Changing();
  /** @type {Map<string, Series>} */ series = new Map();
  /** @type {Lane} */ root = { name: "", depth: 0, children: new Map(), entered: [], left: [] };

  /** @param {Recording} recording @param {number} agent */
  constructor(recording, agent) {
    this.texts = recording.texts;
    this.format = recording.version;
    this.entries = new Float64Array(recording.agents[agent].entries);
    new Indexer(this, recording.charts).run();
    this.last = this.times.length - 1;
    this.duration = this.times[this.last] - this.times[0];
  }

  /** The lanes below one, in document order. @returns {Lane[]} */
  lanes(lane = this.root) {
    return [...lane.children.values()].flatMap((child) => [child, ...this.lanes(child)]);
  }

  /** @param {Lane} lane */
  timeSpent(lane) {
    const { times, last } = this;
    return lane.entered.reduce((sum, from, i) => sum + times[Math.min(lane.left[i], last)] - times[from], 0);
  }

  /** Deadlines and delayed sends are steps of their own within a tick. @param {number} step */
  tickLength(step) {
    let from = step - 1;
    while (from > 0 && this.entries[this.offsets[from] + 1] !== CAUSE.tick) from--;
    return this.times[step] - this.times[from];
  }

  /** @param {number} time */
  stepAt(time) {
    return Math.max(0, lastAtMost(this.times, time));
  }
}

/** Fills in a track, in one pass over its entries. */
class Indexer {
  step = -1;
  cause = -1;
  moved = false;
  /** @type {Set<number>} */ states = new Set();
  /** @type {Set<Lane>} */ open = new Set();
  /** @type {Map<Lane, Set<Series>>} the state variables that end with each stay */ living = new Map();
  /** @type {Map<string, number[]>} */ configurations = new Map();
  /** @type {Map<number, Version>} */ known = new Map();

  /** @param {Track} track @param {Chart[]} charts */
  constructor(track, charts) {
    this.track = track;
    this.charts = charts;
    this.version = this.versionOf(track.entries[1]);
  }

  run() {
    const { entries } = this.track;
    for (let at = 0; at < entries.length; at += 2 + EXTRA[entries[at]]) this.read(at);
    this.endStep();
    for (const lane of this.open) lane.left.push(this.step + 1);
  }

  /** @param {number} at */
  read(at) {
    const { track, step, version } = this;
    const index = track.entries[at + 1];
    switch (track.entries[at]) {
      case ENTRY.chart:
        return this.changeChart(index);
      case ENTRY.step:
        return this.beginStep(at);
      case ENTRY.verdicts:
        return (this.cause === CAUSE.tick ? track.tickVerdicts : track.eventVerdicts).set(step, at);
      case ENTRY.value:
        return this.setValue(index, track.entries[at + 2]);
      case ENTRY.resting:
        return track.resting.set(step, at);
      case ENTRY.active:
        return this.replaceActive(at);
      case ENTRY.enter:
        return this.enter(index);
      case ENTRY.exit:
        this.states.delete(index);
        return this.close(version.lanes[index]);
      case ENTRY.transition:
        return [version.fired[index], track.changes].forEach((steps) => mark(steps, step));
      case ENTRY.error:
      case ENTRY.broken:
        return [track.errors, track.changes].forEach((steps) => mark(steps, step));
    }
  }

  /** @param {number} variable @param {number} value */
  setValue(variable, value) {
    const { chart, series, lanes } = this.version;
    const { state } = chart.variables[variable];
    if (state > 0 && !this.states.has(state)) return;
    series[variable].steps.push(this.step);
    series[variable].values.push(value);
    if (state > 0) this.living.set(lanes[state], (this.living.get(lanes[state]) ?? new Set()).add(series[variable]));
  }

  /** @param {number} index */
  versionOf(index) {
    const { root, series } = this.track;
    const chart = this.charts[index];
    /** @type {Version} */
    const version = this.known.get(index) ?? { chart, lanes: [], series: [], fired: [] };
    if (this.known.has(index)) return version;
    this.known.set(index, version);
    for (const { name, parent, history } of chart.states) {
      const above = version.lanes[parent];
      const lane = !above ? root : above.children.get(name) ??
        { name, depth: above.depth + 1, children: new Map(), entered: [], left: [] };
      if (above && !history) above.children.set(name, lane);
      version.lanes.push(lane);
    }
    for (const variable of chart.variables) {
      const values = series.get(variable.name) ?? { ...variable, steps: [], values: [] };
      series.set(variable.name, values);
      version.series.push(values);
    }
    version.fired = chart.transitions.map(() => []);
    return version;
  }

  /** The next step is the first in this chart, and says which states are active. @param {number} index */
  changeChart(index) {
    this.endStep();
    this.states.clear();
    this.version = this.versionOf(index);
    this.track.versions.set(this.step + 1, this.version);
    this.track.resting.set(this.step + 1, -1);
  }

  /** @param {number} at */
  beginStep(at) {
    const { entries, times, offsets, changes, breaks, events } = this.track;
    this.endStep();
    this.cause = entries[at + 1];
    this.moved = !hasVerdicts(this.cause);
    times.push((times[this.step++] ?? 0) + entries[at + 2]);
    offsets.push(at);
    if (!hasVerdicts(this.cause)) changes.push(this.step);
    if (hasEvent(this.cause)) events.push(this.step);
    if (this.cause === CAUSE.load || this.cause === CAUSE.jump) breaks.push(this.step);
  }

  endStep() {
    if (!this.moved) return;
    this.moved = false;
    const states = [...this.states].sort((a, b) => a - b);
    const key = states.join();
    const shared = this.configurations.get(key) ?? states;
    this.configurations.set(key, shared);
    this.track.active.set(this.step, shared);
  }

  /** @param {number} at */
  replaceActive(at) {
    const { entries } = this.track;
    const { chart, lanes } = this.version;
    this.moved = true;
    this.states.clear();
    for (let i = 0; i < entries[at + 1] && at + 3 + 2 * i < entries.length; i++)
      for (let state = entries[at + 3 + 2 * i]; state > 0; state = chart.states[state].parent) this.enter(state);
    const kept = new Set([...this.states].map((state) => lanes[state]));
    for (const lane of this.open) if (!kept.has(lane)) this.close(lane);
  }

  /** @param {number} state */
  enter(state) {
    const lane = this.version.lanes[state];
    this.moved = true;
    this.states.add(state);
    if (!this.open.has(lane)) lane.entered.push(this.step);
    this.open.add(lane);
  }

  /** @param {Lane} lane */
  close(lane) {
    this.moved = true;
    if (this.open.delete(lane)) lane.left.push(this.step);
    for (const { steps, values } of this.living.get(lane) ?? []) {
      steps.push(this.step);
      values.push(NaN);
    }
    this.living.delete(lane);
  }
}
