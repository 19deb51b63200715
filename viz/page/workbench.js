// The controls of a simulated agent. Each sends one line of a script.
"use strict";

/**
 * @typedef {{name: string, word: string}} Input The word is the name as a script writes it.
 * @typedef {object} Inputs
 * @property {(Input & {members: Input[]})[]} events
 * @property {(Input & {bool: boolean, choices: [string, number][]})[]} fields
 * @property {Input[]} guards
 * @property {(Input & {outcomes: Input[]})[]} tasks
 *
 * @typedef {{fields: string[], guards: boolean[], tasks: boolean[]}} Readings A task's says whether it is active.
 * @typedef {{isError: boolean, file: string | null, line: number, text: string, rule: string | null, excerpt: string | null}} Problem
 */

/** @param {string} text @param {() => void} action */
function makeButton(text, action, title = "") {
  return Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick: action, title });
}

/** @param {Partial<HTMLInputElement>} properties @returns {HTMLInputElement} */
function makeInput(properties) {
  const input = document.createElement("input");
  input.spellcheck = false;
  Object.assign(input, properties);
  return input;
}

/** Hidden if it has no controls. @param {string} title @param {HTMLElement[]} controls */
function makeGroup(title, controls) {
  return Object.assign(make("div", "group", make("h3", "", title), ...controls), { hidden: !controls.length });
}

class Workbench {
  element = make("div", "inputs");
  /** @type {Map<string, HTMLInputElement>} by the words of the event and its member. They outlast a reload. */ payload = new Map();
  /** @type {((value: string) => void)[]} */ showField = [];
  /** @type {HTMLInputElement[]} */ guards = [];
  /** @type {HTMLElement[]} */ tasks = [];
  /** @type {Inputs["events"]} */ events = [];
  question = Object.assign(document.createElement("select"), { id: "question", ariaLabel: "Why not" });
  reasons = Object.assign(make("ul", ""), { id: "reasons" });
  shown = "";

  /** @param {(line: string) => Promise<unknown>} run @param {() => void} onQuestion */
  constructor(run, onQuestion) {
    this.run = run;
    this.question.onchange = onQuestion;
  }

  /** @param {Inputs} inputs */
  load(inputs) {
    if (this.shown === JSON.stringify(inputs)) return;
    this.shown = JSON.stringify(inputs);
    const { events, fields, guards, tasks } = inputs;
    const asked = this.question.value;
    this.events = events;
    this.showField = [];
    this.guards = guards.map(({ word }) => this.checkbox(word));
    this.tasks = tasks.map((task) => this.taskButtons(task));
    this.question.replaceChildren(new Option("on the next tick", ""), ...events.map(({ name, word }) => new Option(`on ${name}`, word, false, word === asked)));
    this.element.replaceChildren(
      makeGroup("Send", [...events].sort((a, b) => Math.sign(a.members.length) - Math.sign(b.members.length)).map((event) => this.eventControl(event))),
      makeGroup("Set", [
        ...fields.map((field) => make("label", "", make("span", "", field.name), this.fieldControl(field))),
        ...guards.map(({ name }, i) => make("label", "", make("span", "", `${name}()`), this.guards[i])),
      ]),
      Object.assign(makeGroup("Finish", this.tasks), { id: "tasks" }),
      makeGroup("Why not", [this.question, this.reasons]),
    );
  }

  /** @param {Inputs["events"][number]} event */
  eventWords({ word, members }) {
    const given = members.map((member) => [member.word, this.payload.get(`${word} ${member.word}`)?.value.trim()]).filter(([, value]) => value);
    return [word, ...given.map((pair) => pair.join("="))].join(" ");
  }

  /** The line that asks why not. @param {string} tickLength */
  whyLine(tickLength) {
    const event = this.events.find(({ word }) => word === this.question.value);
    return `why ${event ? this.eventWords(event) : tickLength}`;
  }

  /** Its button, and a box for each value that it carries. @param {Inputs["events"][number]} event */
  eventControl(event) {
    const button = makeButton(event.name, () => this.run(`send ${this.eventWords(event)}`));
    const boxes = event.members.map(({ name, word }) => {
      const key = `${event.word} ${word}`;
      const box = this.payload.get(key) ?? makeInput({ value: "1", ariaLabel: `${event.name} ${name}`, onchange: this.question.onchange });
      this.payload.set(key, box);
      return make("label", "", make("span", "", name), box);
    });
    return boxes.length ? make("div", "event", button, make("div", "", ...boxes)) : button;
  }

  /** @param {string} word */
  checkbox(word) {
    const box = makeInput({ type: "checkbox" });
    // A reading that is already on its way must not undo the click.
    box.onchange = async () => {
      box.ariaBusy = "true";
      await this.run(`set ${word} ${box.checked}`);
      box.ariaBusy = null;
    };
    return box;
  }

  /** @param {Inputs["fields"][number]} field */
  fieldControl({ name, word, bool, choices }) {
    if (bool) {
      const box = this.checkbox(word);
      this.showField.push((value) => box.ariaBusy || (box.checked = Number(value) !== 0));
      return box;
    }
    const control = choices.length ? document.createElement("select") : makeInput({});
    control.ariaLabel = name;
    control.append(...choices.map(([choice, number]) => new Option(choice, String(number))));
    let isBeingTyped = false;
    control.oninput = () => (isBeingTyped = true);
    control.onblur = () => (isBeingTyped = false);
    control.onchange = () => {
      isBeingTyped = false;
      this.run(`set ${word} ${control.value}`);
    };
    this.showField.push((value) => isBeingTyped || control.value === value || (control.value = value));
    return control;
  }

  /** @param {Inputs["tasks"][number]} task */
  taskButtons({ name, word, outcomes }) {
    return make("span", "task", makeButton(name, () => this.run(`finish ${word}`)),
      ...outcomes.map((outcome) => makeButton(`${name}: ${outcome.name}`, () => this.run(`finish ${word} ${outcome.word}`))));
  }

  /** @param {Readings} readings */
  show({ fields, guards, tasks }) {
    fields.forEach((value, i) => this.showField[i](value));
    guards.forEach((answer, i) => this.guards[i].ariaBusy || (this.guards[i].checked = answer));
    tasks.forEach((isActive, i) => (this.tasks[i].hidden = !isActive));
    byId("tasks", HTMLElement).hidden = !tasks.includes(true);
  }

  /** @param {string} said by a `why` line: a verdict on each line */
  showReasons(said) {
    this.reasons.replaceChildren(...said.split("\n").filter((line) => line.startsWith(" ")).map((line) => make("li", "", line.trim())));
  }
}

/** Errors and lint, above the picture. */
class ProblemList {
  summary = make("summary", "");
  list = make("ul", "");
  element = Object.assign(document.createElement("details"), { id: "problems", hidden: true });
  shown = "";

  constructor() {
    this.element.append(this.summary, this.list);
  }

  /** @param {Problem[]} problems @param {string} note what the errors mean for the picture */
  show(problems, note) {
    if (this.shown === JSON.stringify([problems, note])) return;
    this.shown = JSON.stringify([problems, note]);
    const errors = problems.filter(({ isError }) => isError);
    const warnings = problems.filter(({ isError }) => !isError);
    const counts = [errors.length && counted(errors.length, "error"), warnings.length && counted(warnings.length, "warning")];
    this.summary.textContent = counts.filter(Boolean).join(", ") + (note && `. ${note}`);
    this.summary.className = errors.length ? "error" : "";
    this.element.hidden = !problems.length;
    this.element.open = errors.length > 0 || (warnings.length < 3 && innerWidth >= 1100);
    this.list.replaceChildren(...[...errors, ...warnings].map(({ isError, file, line, text, rule, excerpt }) =>
      make("li", isError ? "error" : "",
        make("b", "", file ? `${baseName(file)}${line ? `:${line}` : ""}` : "session"),
        ` ${text}${rule ? ` [${rule}]` : ""}`,
        excerpt ? make("pre", "", excerpt) : "")));
  }
}

/** @param {string} path */
function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}
