// The side panel: what one step did and why, and the changes around it.
"use strict";

/** A runaway chart takes a thousand transitions in one step. */
const MOST_ITEMS = 300;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`the page has no ${type.name} #${id}`);
  return element;
}

/**
 * Strings become text, never markup.
 * @param {string} tag
 * @param {string} classes
 * @param {(Node | string)[]} children
 */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/** Also hides the heading of an empty list. @param {string} id @param {(Node | string)[]} items */
function fill(id, items) {
  const more = items.length > MOST_ITEMS ? [make("li", "note", `and ${items.length - MOST_ITEMS} more`)] : [];
  byId(id, HTMLElement).replaceChildren(...items.slice(0, MOST_ITEMS), ...more);
  document.getElementById(`${id}-title`)?.toggleAttribute("hidden", !items.length);
}

/** Errors come last in a step, and must not be cut off. @param {Step} step */
function showTrace(step) {
  const texts = step.effects.map((entry) => effectText(step, entry)).filter((text) => text !== null);
  const errorsFirst = [...texts.filter(([kind]) => kind === "error"), ...texts.filter(([kind]) => kind !== "error")];
  const timed = step.cause === CAUSE.tick || step.cause === CAUSE.deadline;
  const shown = timed && texts.every(([kind]) => kind === "value") ? [["note", "no transition"], ...texts] : errorsFirst;
  fill("trace", shown.map(([kind, text]) => make("li", kind, text)));
}

/** @param {Step} step @param {Reading[]} readings */
function showVerdicts(step, readings) {
  const entries = step.verdicts();
  const verdicts = entries.filter((entry) => entry.kind === ENTRY.verdict);
  const lines = verdicts.map((verdict) => verdictText(step, verdict, readings));
  lines.push(...step.branches(readings).slice(0, MOST_ITEMS).map((branch) => branchText(step, branch)));
  /** @type {string[][]} */
  const idle = [];
  if ([...entries, ...step.effects].some((entry) => entry.kind === ENTRY.omitted)) {
    lines.push(["idle", "More", "than a record holds"]);
  } else if (hasVerdicts(step.cause)) {
    const judged = new Set(verdicts.map((verdict) => verdict.index));
    const before = new Set([0, ...step.track.active.at(step.index - 1)]);
    step.chart.transitions.forEach(({ source, trigger, implied, targets }, index) => {
      const listened = trigger === "always" || (trigger === "a tick" && step.cause === CAUSE.tick);
      const drawn = !implied || targets.length > 0;
      if (before.has(source) && !judged.has(index) && !listened && drawn) idle.push(idleText(step.chart, index));
    });
  }
  /** @param {string[]} line */
  const item = ([kind, subject, text]) => make("li", kind, make("b", "", subject), " ", make("span", "", text));
  fill("verdicts", lines.map(item));
  fill("idle", idle.map(item));
}

/** The changes around the step. A button stays in the page while its change is listed, and so keeps the focus. */
class ChangeList {
  list = byId("changes", HTMLElement);
  /** @type {Map<number, HTMLElement>} by step */ items = new Map();
  /** @type {Track | null} */ track = null;

  /** @param {(step: number) => void} onSeek */
  constructor(onSeek) {
    this.onSeek = onSeek;
  }

  /** @param {Track} track @param {number} change */
  makeItem(track, change) {
    const step = new Step(track, change);
    const button = make("button", "", make("time", "", clockText(step.time)), changeText(step));
    // In playback the list may move before the mouse is let go, so the press counts, and a click only from a key.
    button.onpointerdown = (down) => down.button || this.onSeek(change);
    button.onclick = (click) => click.detail || this.onSeek(change);
    return make("li", "", button);
  }

  /** @param {Step} step */
  show({ track, index }) {
    const count = Number(getComputedStyle(byId("history", HTMLElement)).getPropertyValue("--changes"));
    const latest = lastAtMost(track.changes, index);
    const first = clamp(latest - (count >> 1), 0, track.changes.length - count);
    const listed = track.changes.slice(first, first + count);
    for (const [change, item] of this.items) {
      if (track === this.track && listed.includes(change)) continue;
      item.remove();
      this.items.delete(change);
    }
    this.track = track;
    listed.forEach((change, i) => {
      const item = this.items.get(change) ?? this.list.insertBefore(this.makeItem(track, change), this.list.children[i] ?? null);
      this.items.set(change, item);
      item.className = first + i === latest ? "latest" : change > index ? "ahead" : "";
    });
  }
}

/** @param {Step} step */
function showPanel(step) {
  const { chart } = step;
  const [title, smallPrint] = causeText(step);
  const answers = step.answers();
  const payload = step.payload().map((member) => ({ ...member, name: `_event.data.${member.name}` }));
  fill("cause", [title, " ", make("small", "", smallPrint)]);
  fill("active", [activeText(step)]);
  fill("resting", step.resting().map((resting) => make("li", "", restingText(chart, resting))));
  showTrace(step);
  showVerdicts(step, [...step.variablesBefore(), ...answers, ...payload]);
  fill("values", [
    ...step.variablesAfter().map((variable) => make("li", variable.changed ? "changed" : "", readingText(chart, variable))),
    ...answers.map((answer) => make("li", "", readingText(chart, answer))),
  ]);
}
