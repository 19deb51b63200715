// The forms that steer the agent in view, and set breakpoints.
"use strict";

/** @param {string} text @param {string} title @param {() => void} action */
function gameButton(text, title, action) {
  const button = /** @type {HTMLButtonElement} */ (make("button", "", text));
  Object.assign(button, { title, onclick: action });
  return button;
}

/** A choice, boxes for what goes with it, and a button. */
class OrderForm {
  select = document.createElement("select");
  boxes = make("span", "boxes");
  /** @type {Map<string, string[]>} the names of each choice's boxes */ choices = new Map();

  /** @param {string} verb @param {string} what @param {(choice: string, boxes: HTMLInputElement[]) => void} onSubmit */
  constructor(verb, what, onSubmit) {
    this.element = make("form", "", this.select, this.boxes, make("button", "", verb));
    this.element.id = `order-${verb.toLowerCase()}`;
    this.select.ariaLabel = what;
    this.select.onchange = () => this.showBoxes();
    this.element.onsubmit = (event) => {
      event.preventDefault();
      onSubmit(this.select.value, [...this.boxes.querySelectorAll("input")]);
    };
  }

  /** @param {[choice: string, boxes: string[]][]} choices */
  load(choices) {
    const chosen = this.select.value;
    this.choices = new Map(choices);
    this.select.replaceChildren(...[...this.choices.keys()].map((choice) => new Option(choice.replace("\t", " "), choice, false, choice === chosen)));
    this.element.hidden = !choices.length;
    this.showBoxes();
  }

  showBoxes() {
    this.boxes.replaceChildren(...(this.choices.get(this.select.value) ?? []).map((name) =>
      Object.assign(document.createElement("input"), { name, placeholder: name, ariaLabel: name, autocomplete: "off" })));
  }
}

class ControlView {
  /** @type {Chart | null} */ chart = null;
  /** @type {Member | null} */ member = null;
  heading = make("h3", "");
  breakpoints = new ItemList("breakpoints", "Breakpoints");
  who = Object.assign(document.createElement("select"), { id: "break-who", ariaLabel: "Whom the breakpoint is for" });

  /** @param {(...fields: (string | number)[]) => void} order */
  constructor(order) {
    this.order = order;
    this.set = new OrderForm("Set", "Value", (name, [box]) => this.steer("set", name, box.value));
    this.send = new OrderForm("Send", "Event", (name, boxes) => this.steer("send", name, ...boxes.filter((box) => box.value).flatMap((box) => [box.name, box.value])));
    this.force = new OrderForm("Force", "State", (name) => this.steer("force", name));
    this.break = new OrderForm("Break", "Breakpoint", (choice) => order("break", ...choice.split("\t"), this.who.value));
    this.break.select.id = "break-what";
    this.break.boxes.after(this.who);
    this.who.append(new Option("for any agent", "anyone"), new Option("for the followed", "followed"));
    this.forms = make("section", "", this.heading, ...[this.set, this.send, this.force].map(({ element }) => element));
    this.breakpoints.list.before(this.break.element);
    this.elements = [this.forms, this.breakpoints.element];
  }

  /** @param {string} verb @param {string[]} fields */
  steer(verb, ...fields) {
    if (this.member) this.order(verb, this.member.name, this.member.index, ...fields);
  }

  /** @param {GameStatus} status @param {Player | null} player */
  show(status, player) {
    const title = player?.recording.agents[player.agent.selectedIndex].name;
    this.member = status.followed.find((one) => one.title === title) ?? null;
    this.forms.hidden = !this.member;
    this.heading.textContent = `Steer ${title}`;
    const chart = player?.track.versions.at(player.track.last).chart;
    if (chart && chart !== this.chart) this.load(chart);
    this.breakpoints.show(status.breakpoints.map(([kind, name, who]) =>
      ({ text: `${kind} ${name}, for ${who === "anyone" ? "any agent" : "the followed"}`, note: "remove", pick: () => this.order("unbreak", kind, name) })));
    this.breakpoints.element.hidden &&= !chart;
  }

  /** @param {Chart} chart */
  load(chart) {
    const states = chart.states.slice(1).filter(({ history }) => !history).map(({ label }) => label);
    const points = [
      ...states.map((label) => `state\t${label}`),
      ...chart.transitions.filter(({ implied, targets }) => !implied || targets.length).map(({ label }) => `transition\t${label}`),
      ...chart.properties.map((text) => `property\t${text}`),
    ];
    this.chart = chart;
    this.set.load(chart.variables.map(({ name }) => [name, ["value"]]));
    this.send.load(chart.events.filter(({ completes }) => completes < 0).map(({ name, members }) => [name, members.map((member) => member.name)]));
    this.force.load(states.map((label) => [label, []]));
    this.break.load(points.map((point) => [point, []]));
  }
}
