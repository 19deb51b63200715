// One step, unpacked from a track's entries when it is shown.
"use strict";

/**
 * @typedef {{kind: number, index: number, a: number, b: number}} Entry
 * @typedef {Named & {value: number}} Reading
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
  for (let at = from; at < to && found.length < most; at += 2 + EXTRA[entries[at]])
    found.push({ kind: entries[at], index: entries[at + 1], a: entries[at + 2], b: entries[at + 3] });
  return found;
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
    const firstEffect = rest.findIndex((entry) => entry.kind >= ENTRY.exit);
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
    if (cause < CAUSE.tick) return [];
    const at = (cause === CAUSE.tick ? track.tickVerdicts : track.eventVerdicts).at(index);
    // Verdicts in another chart's numbers mean nothing here.
    if (!(at >= track.offsets[track.versions.steps[lastAtMost(track.versions.steps, index)]])) return [];
    return entriesBetween(track, at + 2, track.entries.length, track.entries[at + 1]);
  }

  /** @returns {Reading[]} */
  payload() {
    const members = this.chart.events[this.event?.index ?? -1]?.members;
    return this.opening
      .filter((entry) => entry.kind === ENTRY.payload)
      .map((entry) => ({ ...members[entry.index], value: entry.a }));
  }

  /** The variables as they stood when the step began, and whether that is news. */
  variables() {
    const fresh = new Map(this.opening.filter((entry) => entry.kind === ENTRY.value).map((entry) => [entry.index, entry.a]));
    return this.version.series.flatMap(({ name, bool, steps, values }, i) => {
      /** @type {number | undefined} */
      const before = values[lastAtMost(steps, this.index - 1)];
      const value = fresh.get(i) ?? before;
      return value === undefined ? [] : [{ name, bool, value, changed: !Object.is(value, before ?? value) }];
    });
  }

  /** @returns {Reading[]} */
  answers() {
    const all = this.verdicts()
      .filter((entry) => entry.kind === ENTRY.answer)
      .map(({ index, a, b }) => ({ name: `${this.chart.predicates[index]}(${b || ""})`, bool: true, value: a }));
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
