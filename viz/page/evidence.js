// What a guard read: the values, constants and parameters that its text names.
//
// In a part, `distance < range` may stand for `distance < REACH * 2`. A parameter is shown with its
// argument, whose names are then looked up in turn: (distance = 9, range = REACH * 2, REACH = 4).
"use strict";

/** The names in an expression. A call with a plain number at most keeps its brackets. @param {string} text */
function namesIn(text) {
  const found = text.match(/'[^']*'|"[^"]*"|\b[Ii]n\s*\([^)]*\)|(?<![\d.])[\p{L}_$][\p{L}\d_$.]*(:[\p{L}\d_$.]+)*(\s*\([-+\d.e\s]*\))?/gu) ?? [];
  return found.map((name) => name.replace(/\s*\((.*)\)/, (_, argument) => `(${Number(argument) || ""})`));
}

/** Splits `a, b = f(1, 2)` into its items, each with its name if it has one. @param {string} list */
function listItems(list) {
  const items = [""];
  let depth = 0;
  for (const piece of list.match(/'(\\.|[^'\\])*'|"(\\.|[^"\\])*"|[^]/g) ?? []) {
    depth += Number(piece === "(") - Number(piece === ")");
    if (piece === "," && !depth) items.push("");
    else items[items.length - 1] += piece;
  }
  return items.filter((item) => item.trim()).map((item) => {
    const [, name, text] = item.match(/^\s*([^\s='"(<>!]+)\s*=(?!=)([^]*)$/) ?? [];
    return { name, text: (text ?? item).trim() };
  });
}

/** What a parameter stands for in a copy of a part. @param {Chart} chart @param {number} mount @param {string} name */
function argumentFor(chart, mount, name) {
  if (mount < 0) return undefined;
  const parameters = listItems(chart.mounts[mount].parameters);
  const given = listItems(chart.mounts[mount].arguments);
  const place = parameters.findIndex((parameter) => (parameter.name ?? parameter.text) === name);
  if (place < 0) return undefined;
  const argument = given.find((one) => one.name === name) ?? (given[place]?.name ? undefined : given[place]);
  return argument ? { text: argument.text, mount: chart.mounts[mount].outer } : { text: parameters[place].text, mount };
}

/** @param {Chart} chart @param {number} source @param {string} name @param {Reading[]} readings */
function readingsNamed(chart, source, name, readings) {
  for (let state = source; state >= 0; state = chart.states[state].parent) {
    const own = readings.find((reading) => reading.state === state && reading.ownName === name);
    if (own) return [{ ...own, name }];
  }
  const named = readings.filter((reading) => reading.name === name || reading.called === name);
  const member = readings.find((reading) => reading.name === name.replace(/^event\./, "_event.data."));
  return named.length || !member ? named : [{ ...member, name }];
}

/** In brackets, or nothing. @param {Chart} chart @param {number} index of a transition, or -1 @param {Reading[]} readings */
function evidenceText(chart, index, readings) {
  const { guard, source, mount } = chart.transitions[index] ?? {};
  /** @type {Set<string>} */
  const lines = new Set();
  /** @param {string} text @param {number} within */
  const explain = (text, within) => {
    for (const name of namesIn(text)) {
      const argument = argumentFor(chart, within, name);
      const constant = chart.constants.find((one) => one.name === name && !one.enumeration);
      if (argument) {
        const line = `${name} = ${argument.text}`;
        if (lines.has(line)) continue;
        if (argument.text !== name) lines.add(line);
        if (argument.text !== name || argument.mount !== within) explain(argument.text, argument.mount);
      } else if (constant) {
        lines.add(`${name} = ${constant.value}`);
      } else {
        for (const reading of readingsNamed(chart, source, name, readings))
          if (reading.name !== guard || !guard.endsWith(")")) lines.add(readingText(chart, reading));
      }
    }
  };
  explain(guard ?? "", mount);
  return lines.size ? ` (${[...lines].join(", ")})` : "";
}
