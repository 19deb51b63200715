// Times, values and verdicts as text.
"use strict";

/** @param {number} value @param {number} decimals */
function rounded(value, decimals) {
  return String(Number(value.toFixed(decimals)));
}

const GROUPED = new Intl.NumberFormat("en");

/** @param {number} step @param {number} last */
function positionText(step, last) {
  return `step ${GROUPED.format(step)} of ${GROUPED.format(last)}`;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${GROUPED.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as 1:02.500. @param {number} time */
function clockText(time, decimals = 3) {
  const seconds = Number((time / 1e9).toFixed(decimals));
  const hours = Math.floor(seconds / 3600);
  const minutes = String(Math.floor(seconds / 60) % 60);
  const rest = (seconds % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return hours ? `${hours}:${minutes.padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/** Such as 16.7 ms. @param {number} time */
function durationText(time) {
  if (time < 1e9) return `${rounded(time / 1e6, time < 1e6 ? 6 : 1)} ms`;
  return time < 600e9 ? `${rounded(time / 1e9, 2)} s` : clockText(time, 0);
}

/** A value of an enum goes by its name. @param {Chart} chart @param {Reading} reading */
function readingText(chart, { name, bool, enumeration, value }) {
  const constant = enumeration ? chart.constants.find((one) => one.enumeration === enumeration && Number(one.value) === value) : undefined;
  return `${name} = ${constant?.name ?? (bool ? Boolean(value) : value)}`;
}

/** @param {Chart} chart @param {number} state */
function stateText(chart, state) {
  const { name, label, parent, history } = chart.states[state];
  // A history that a transition implies has no name of its own.
  if (history && parent > 0 && name.startsWith("(")) return `${chart.states[parent].label} ${name}`;
  return state > 0 ? label : chart.name || "(chart)";
}

/** @param {Chart} chart @param {number} index */
function transitionText(chart, index) {
  const { source, targets, events, implied, resumes } = chart.transitions[index];
  if (implied && !targets.length)
    return `${stateText(chart, source)} ${chart.events[events[0]].outcome ? "fails" : "ends"} ${stateText(chart, chart.states[source].parent)}`;
  /** @param {number} target */
  const resumed = (target) => `resume ${stateText(chart, chart.states[target].history ? chart.states[target].parent : target)}`;
  const to = targets.map((target) => (resumes ? resumed(target) : stateText(chart, target))).join(", ");
  return `${stateText(chart, source)} ${to ? `→ ${to}` : "(stays)"}`;
}

/** @param {Chart} chart @param {number} index */
function eventText(chart, index) {
  const { name, completes, outcome } = chart.events[index];
  return completes < 0 ? name : `${stateText(chart, completes)} done${outcome ? ` (${outcome})` : ""}`;
}

/** @param {Chart} chart @param {{state: number, how: string}} resting */
function restingText(chart, { state, how }) {
  return `${stateText(chart, state)} is ${how} while ${chart.states[state][how === "frozen" ? "freeze" : "pause"]}`;
}

/** The active leaves, each with its ancestors. @param {Step} step */
function activeText({ chart, active }) {
  /** @param {number} state @returns {string[]} */
  const path = (state) => (state > 0 ? [...path(chart.states[state].parent), chart.states[state].name] : []);
  const parents = new Set(active.map((state) => chart.states[state].parent));
  return active.filter((state) => !parents.has(state)).map((leaf) => path(leaf).join(" › ")).join(", ") || "none";
}

/** A title, and small print. @param {Step} step */
function causeText(step) {
  const { track, cause, event, index, chart } = step;
  if (event) {
    const name = event.index >= 0 ? eventText(chart, event.index) : `an event that the chart lacks${event.a < 0 ? "" : ` (id ${event.a})`}`;
    // A script sends NaN for each value that it leaves out.
    const given = step.payload().filter(({ value }) => !Number.isNaN(value) || !document.body.classList.contains("simulated"));
    return [name, [cause === CAUSE.raised ? "raised" : "sent", ...given.map((member) => readingText(chart, member))].join(", ")];
  }
  if (cause === CAUSE.tick) return ["Tick", durationText(track.tickLength(index))];
  if (cause === CAUSE.deadline) return ["Deadline", "a timer has run out"];
  if (cause === CAUSE.jump) return ["Rollback", "the brain changed between calls"];
  if (cause === CAUSE.load && track.versions.at(index - 1) !== step.version) return ["Reload", "an edited chart"];
  return [["Recording begins", "Start", "Stop", "Load"][cause], ""];
}

/** A class and a text for something that a step did. @param {Step} step @param {Entry} entry */
function effectText({ chart, track }, { kind, index, a }) {
  switch (kind) {
    case ENTRY.exit: return ["exit", `-${stateText(chart, index)}`];
    case ENTRY.enter: return ["enter", `+${stateText(chart, index)}`];
    case ENTRY.transition: return ["transition", transitionText(chart, index)];
    case ENTRY.action: return ["action", `!${chart.actions[index]}`];
    case ENTRY.call: return ["action", `!${chart.actions[index]}(${track.texts[a]})`];
    case ENTRY.log: return ["log", `${chart.actions[index] ?? "log"}: ${track.texts[a]}`];
    case ENTRY.value: return ["value", readingText(chart, { ...chart.variables[index], value: a })];
    case ENTRY.dropped: return ["note", "dropped: no transition took it"];
    case ENTRY.deferred: return ["note", "deferred: kept for later"];
    case ENTRY.cutShort: return ["note", "cut short: the tick had too many instants"];
    case ENTRY.broken: return ["error", `Broken: ${track.texts[a]}`];
    case ENTRY.error: return ["error", track.texts[a]];
    default: return null;
  }
}

/**
 * A class, a subject and a text.
 * @param {Step} step
 * @param {Entry} verdict
 * @param {Reading[]} readings
 */
function verdictText({ chart, time, track }, { index, a: reason, b: detail }, readings) {
  const subject = index < 0 ? "The event" : transitionText(chart, index);
  const guard = chart.transitions[index]?.guard ?? "";
  const evidence = evidenceText(chart, index, readings);
  const remaining = durationText(detail - time);
  switch (reason) {
    case REASON.fires: return ["fires", subject, guard ? `fires: ${guard}${evidence}` : "fires"];
    case REASON.guard: return ["false", subject, `${guard} is false${evidence}`];
    case REASON.soon: return ["waits", subject, `${remaining} to go`];
    case REASON.cooling: return ["waits", subject, `cooling down for ${remaining}`];
    case REASON.held: return ["waits", subject, `${guard} must hold for ${remaining} more${evidence}`];
    case REASON.deferred: return ["waits", subject, `deferred by ${stateText(chart, detail)}`];
    case REASON.frozen: return ["waits", subject, restingText(chart, { state: detail, how: "frozen" })];
    case REASON.spent: return ["idle", subject, "has already fired in this stay"];
    case REASON.repeats: return ["false", subject, "was taken last time, and may not repeat"];
    case REASON.undecided: return ["idle", subject, notTriedText(chart, detail)];
    // The first format does not say whether such a transition was ready.
    default: return ["false", subject, track.format === 1 ? `comes after ${rivalText(chart, detail)}` : `outranked by ${rivalText(chart, detail)}`];
  }
}

/**
 * As verdictText, for a branch of a choice. The recording says only whether it was ready.
 * @param {Step} step
 * @param {{verdict: Entry, readings: Reading[], taken: number}} branch
 */
function branchText(step, { verdict, readings, taken }) {
  const { index, a: reason, c: merit, d: chance } = verdict;
  const measure = step.chart.transitions[index].weight === null ? "score" : "weight";
  if (reason === REASON.noMerit && taken !== index)
    return ["false", transitionText(step.chart, index), `no chance: its ${measure} is ${merit}`];
  const lost = reason === REASON.fires ? REASON.outranked : reason;
  const detail = reason === REASON.fires || reason === REASON.undecided ? taken : verdict.b;
  const [kind, subject, text] = verdictText(step, { ...verdict, a: taken === index ? REASON.fires : lost, b: detail }, readings);
  const odds = chance > 0 ? `, chance ${Number((100 * chance).toPrecision(3))}%` : "";
  return [kind, subject, Number.isNaN(merit) ? text : `${text}; ${measure} ${merit}${odds}`];
}

/** @param {Chart} chart @param {number} rival */
function notTriedText(chart, rival) {
  return `not tried: it comes after ${rivalText(chart, rival)}`;
}

/** @param {Chart} chart @param {number} rival */
function rivalText(chart, rival) {
  if (rival < 0) return "another transition";
  const { priority } = chart.transitions[rival];
  return `${transitionText(chart, rival)}${priority ? ` (priority ${priority})` : ""}`;
}

/** For a transition that did not listen to the step's trigger. @param {Chart} chart @param {number} index */
function idleText(chart, index) {
  const { events, trigger, exact } = chart.transitions[index];
  const triggers = [...events.map((event) => eventText(chart, event)), trigger].filter(Boolean);
  return ["idle", transitionText(chart, index), exact ? "goes by its own timer" : `waits for ${triggers.join(" or ")}`];
}

/** A line for the list of changes. @param {Step} step */
function changeText(step) {
  const fired = step.fired().slice(0, 4).map((index) => transitionText(step.chart, index)).join("; ");
  const failed = step.effects.some((entry) => entry.kind === ENTRY.error);
  const broken = step.effects.find((entry) => entry.kind === ENTRY.broken);
  const timed = step.cause === CAUSE.tick || step.cause === CAUSE.deadline;
  return [failed && "Error", broken && `Broken: ${step.chart.properties[broken.index]}`, !timed && causeText(step)[0], fired].filter(Boolean).join(": ");
}
