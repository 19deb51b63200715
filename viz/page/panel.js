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
  const shown = texts.length || step.cause !== CAUSE.tick ? errorsFirst : [["note", "no transition"]];
  fill("trace", shown.map(([kind, text]) => make("li", kind, text)));
}

/** @param {Step} step @param {Reading[]} readings */
function showVerdicts(step, readings) {
  const entries = step.verdicts();
  const verdicts = entries.filter((entry) => entry.kind === ENTRY.verdict);
  const lines = verdicts.map((verdict) => verdictText(step, verdict, readings));
  lines.push(...step.branches(readings).slice(0, MOST_ITEMS).map((branch) => branchText(step, branch)));
  if ([...entries, ...step.effects].some((entry) => entry.kind === ENTRY.omitted)) {
    lines.push(["idle", "More", "than a record holds"]);
  } else if (hasVerdicts(step.cause)) {
    const judged = new Set(verdicts.map((verdict) => verdict.index));
    const before = new Set([0, ...step.track.active.at(step.index - 1)]);
    step.chart.transitions.forEach(({ source, trigger }, index) => {
      const listened = trigger === "always" || (trigger === "a tick" && step.cause === CAUSE.tick);
      if (before.has(source) && !judged.has(index) && !listened) lines.push(idleText(step.chart, index));
    });
  }
  fill("verdicts", lines.map(([kind, subject, text]) => make("li", kind, make("b", "", subject), " ", make("span", "", text))));
}

/** @param {Step} step @param {(step: number) => void} onSeek */
function showChanges({ track, index }, onSeek) {
  const shown = Number(getComputedStyle(byId("history", HTMLElement)).getPropertyValue("--changes"));
  const latest = lastAtMost(track.changes, index);
  const first = clamp(latest - (shown >> 1), 0, track.changes.length - shown);
  fill("changes", track.changes.slice(first, first + shown).map((change, i) => {
    const step = new Step(track, change);
    const button = make("button", "", make("time", "", clockText(step.time)), changeText(step));
    button.onclick = () => onSeek(change);
    return make("li", first + i === latest ? "latest" : change > index ? "ahead" : "", button);
  }));
}

/** @param {Step} step @param {(step: number) => void} onSeek */
function showPanel(step, onSeek) {
  const [title, smallPrint] = causeText(step);
  const variables = step.variables();
  const answers = step.answers();
  const payload = step.payload().map((member) => ({ ...member, name: `_event.data.${member.name}` }));
  fill("cause", [title, " ", make("small", "", smallPrint)]);
  fill("active", [activeText(step)]);
  showTrace(step);
  showVerdicts(step, [...variables, ...answers, ...payload]);
  fill("values", [
    ...variables.map((variable) => make("li", variable.changed ? "changed" : "", readingText(variable))),
    ...answers.map((answer) => make("li", "", readingText(answer))),
  ]);
  showChanges(step, onSeek);
}
