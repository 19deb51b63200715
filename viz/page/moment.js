// One step, unpacked from a track's entries when it is shown.
"use strict";

/**
 * @typedef {{kind: number, index: number, a: number, b: number, c: number, d: number}} Entry
 * @typedef {Named & {value: number, ownName?: string, state?: number, called?: string}} Reading
 *   An answer of a guard function whose arguments are more than a number says which one was `called`.
 */

/**
 * @param {Track} track
 * @param {number} from
 * @param {number} to
 * @param {number} most
 */
function entriesBetween({ entries }, from, to, most = Infinity) {
  /** @type {Entry[]} */
  const found = [];
  for (let at = from; at < to && found.length < most; at += 2 + EXTRA[entries[at]]) {
    const [kind, index, a, b, c, d] = entries.subarray(at, at + 6);
    found.push({ kind, index, a, b, c, d });
  }
  return found;
}

/** What a step did, as against what it found when it began. @type {Set<number>} */
const EFFECTS = new Set([
  ENTRY.exit, ENTRY.transition, ENTRY.enter, ENTRY.action, ENTRY.log, ENTRY.dropped, ENTRY.deferred, ENTRY.error, ENTRY.choice,
  ENTRY.call, ENTRY.afterwards, ENTRY.cutShort, ENTRY.resting, ENTRY.broken,
]);

/** @param {Entry} entry */
function isAnswer({ kind }) {
  return kind === ENTRY.answer || kind === ENTRY.writtenAnswer;
}

/** @param {Step} step @param {Entry} answer @returns {Reading} */
function answerReading({ chart, track }, { kind, index, a, b }) {
  const called = chart.predicates[index];
  if (kind === ENTRY.answer) return { name: `${called}(${b || ""})`, bool: true, value: a };
  return { name: `${called}(${track.texts[b]})`, bool: true, value: a, called };
}

class Step {
  /** @param {Track} track @param {number} index */
  constructor(track, index) {
    this.track = track;
    this.index = index;
    this.time = track.times[index];
    this.version = track.versions.at(index);
    this.chart = this.version.chart;
    this.active = track.active.at(index);
    const [head, ...rest] = entriesBetween(track, track.offsets[index], track.offsets[index + 1] ?? track.entries.length);
    this.cause = head.index;
    this.event = rest.find((entry) => entry.kind === ENTRY.event);
    const firstEffect = rest.findIndex((entry) => EFFECTS.has(entry.kind));
    this.opening = firstEffect < 0 ? rest : rest.slice(0, firstEffect);
    this.effects = rest.slice(this.opening.length);
  }

  /** The transitions taken, in order. */
  fired() {
    return this.effects.filter((entry) => entry.kind === ENTRY.transition).map((entry) => entry.index);
  }

  /** The verdicts, with the answers of the guard functions that were asked for them. */
  verdicts() {
    const { track, cause, index } = this;
    if (!hasVerdicts(cause)) return [];
    const at = (cause === CAUSE.tick ? track.tickVerdicts : track.eventVerdicts).at(index);
    // Verdicts in another chart's numbers mean nothing here.
    if (!(at >= track.offsets[track.versions.steps[lastAtMost(track.versions.steps, index)]])) return [];
    return entriesBetween(track, at + 2, track.entries.length, track.entries[at + 1]);
  }

  /**
   * The branches of each choice that the step left, with the values of that moment, and the next
   * transition that the step took from the same choice (or -1).
   * @param {Reading[]} readings as the step began
   */
  branches(readings) {
    const { chart, effects } = this;
    const latest = new Map(readings.map((reading) => [reading.name, reading]));
    /** @type {{verdict: Entry, readings: Reading[], taken: number}[]} */
    const found = [];
    /** @type {typeof found} */
    let open = [];
    for (const entry of effects) {
      if (entry.kind === ENTRY.value || isAnswer(entry)) {
        const reading = entry.kind === ENTRY.value ? { ...chart.variables[entry.index], value: entry.a } : answerReading(this, entry);
        latest.set(reading.name, reading);
      } else if (entry.kind === ENTRY.branch) {
        const branch = { verdict: entry, readings: [...latest.values()], taken: -1 };
        found.push(branch);
        open.push(branch);
      } else if (entry.kind === ENTRY.transition) {
        const { source } = chart.transitions[entry.index];
        for (const branch of open) if (chart.transitions[branch.verdict.index].source === source) branch.taken = entry.index;
      } else if (entry.kind === ENTRY.enter) {
        open = [];
      }
    }
    return found;
  }

  /** @returns {Reading[]} */
  payload() {
    const members = this.chart.events[this.event?.index ?? -1]?.members;
    const enums = new Map(this.chart.enumsOf);
    return this.opening
      .filter((entry) => entry.kind === ENTRY.payload)
      .map(({ index, a }) => ({ ...members[index], enumeration: enums.get(`event.${members[index].name}`), value: a }));
  }

  /** The variables as the guards found them when the step began. @returns {Reading[]} */
  variablesBefore() {
    const fresh = new Map(this.opening.filter((entry) => entry.kind === ENTRY.value).map((entry) => [entry.index, entry.a]));
    return this.version.series.flatMap(({ steps, values }, i) => {
      /** @type {number | undefined} */
      const value = fresh.get(i) ?? values[lastAtMost(steps, this.index - 1)];
      return value === undefined ? [] : [{ ...this.chart.variables[i], value }];
    });
  }

  /** Those that exist after the step, and whether each value is news. */
  variablesAfter() {
    return this.version.series.flatMap(({ steps, values }, i) => {
      const variable = this.chart.variables[i];
      /** @type {(number | undefined)[]} */
      const [before, value] = [this.index - 1, this.index].map((step) => values[lastAtMost(steps, step)]);
      if (value === undefined || (variable.state > 0 && !this.active.includes(variable.state))) return [];
      return [{ ...variable, value, changed: !Object.is(value, before ?? value) }];
    });
  }

  /** The outermost active states that the last tick left paused or frozen. */
  resting() {
    const { track } = this;
    const at = track.resting.at(this.index);
    const entries = at < 0 ? [] : entriesBetween(track, at + 2, track.entries.length, track.entries[at + 1]);
    return entries
      .filter(({ index }) => this.active.includes(index))
      .map(({ kind, index }) => ({ state: index, how: kind === ENTRY.frozen ? "frozen" : "paused" }));
  }

  /** @returns {Reading[]} */
  answers() {
    const all = this.verdicts()
      .filter(isAnswer)
      .map((entry) => answerReading(this, entry));
    return [...new Map(all.map((answer) => [answer.name, answer])).values()];
  }
}

/**
 * The transitions of the last step that took any, unless a load or a restart has come since.
 * @param {Step} step
 */
function lastFired({ track, index }) {
  const change = track.changes[lastAtMost(track.changes, index)];
  return new Step(track, change).fired();
}
