// The chart's picture: lighting its parts, and pan and zoom. viz.h names the hooks in the SVG.
"use strict";

/** In pixels. If the whole chart would have smaller text, it opens at this size on its active states. */
const SMALLEST_LEGIBLE = 9.5;

class Diagram {
  /** @type {WeakMap<Chart, SVGSVGElement>} */ pictures = new WeakMap();
  /** @type {Map<string, Element[]>} by hook, such as s3 or t0 */ parts = new Map();
  /** @type {Element[]} */ lit = [];
  /** @type {number[]} */ active = [];
  /** @type {number[]} the innermost active states that are drawn */ leaves = [];
  /** @type {Track | null} */ track = null;
  /** @type {Chart | null} */ chart = null;
  /** @type {SVGSVGElement | null} */ svg = null;
  /** The point of the picture that is in the middle, and pixels for each of its units. */
  view = { x: 0, y: 0, scale: 1 };
  whole = { width: 1, height: 1 };
  fitted = true;
  /** Whether it was fitted on request, and so stays whole however small it gets. */
  staysWhole = false;

  /** @param {HTMLElement} element @param {(hook: string) => void} onPick */
  constructor(element, onPick) {
    this.element = element;
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      const box = element.getBoundingClientRect();
      this.zoom(wheelFactor(event), event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2);
    }, { passive: false });
    element.addEventListener("pointerdown", (down) => this.grab(down, onPick));
    new ResizeObserver(() => this.resize()).observe(element);
  }

  resize() {
    if (!this.fitted) this.place();
    else if (this.staysWhole) this.fit();
    else this.fitLegibly();
  }

  /** @param {PointerEvent} down @param {(hook: string) => void} onPick */
  grab(down, onPick) {
    const { x, y, scale } = this.view;
    const part = down.target instanceof Element && down.target.closest(".part");
    let dragged = false;
    drag(this.element, down, (move) => {
      const [right, below] = [move.clientX - down.clientX, move.clientY - down.clientY];
      dragged ||= Math.hypot(right, below) > 3;
      if (dragged) this.look({ x: x - right / scale, y: y - below / scale, scale });
    }, () => {
      if (part && !dragged) onPick(hooksOf(part)[0]);
    });
  }

  /** @param {Step} step */
  show(step) {
    const { chart, active, track } = step;
    if (chart !== this.chart) this.load(chart, track !== this.track);
    this.track = track;
    const moved = active !== this.active;
    const before = new Set(this.active);
    this.active = active;
    this.unlight();
    const drawn = active.filter((state) => this.parts.has(`s${state}`));
    const parents = new Set(drawn.map((state) => chart.states[state].parent));
    const leaves = (this.leaves = drawn.filter((state) => !parents.has(state)));
    const resting = new Map(step.resting().map(({ state, how }) => [state, how]));
    // Parents come first, so this passes each mark down to the leaves.
    for (const state of active) {
      const above = resting.get(chart.states[state].parent);
      if (above) resting.set(state, above);
    }
    this.lit = [
      ...drawn.flatMap((state) => this.light(`s${state}`, parents.has(state) ? ["lit"] : ["lit", "leaf"])),
      ...[...resting].flatMap(([state, how]) => this.light(`s${state}`, [how])),
      ...lastFired(step).flatMap((transition) => this.light(`t${transition}`, ["fired"])),
    ];
    const entered = leaves.filter((state) => !before.has(state));
    if (moved && !this.fitted) this.follow(entered.length ? entered : leaves);
  }

  unlight() {
    for (const part of this.lit.splice(0)) part.classList.remove("lit", "leaf", "fired", "paused", "frozen");
  }

  /** Pans to the last of these states if none is wholly in view. @param {number[]} states */
  follow(states) {
    const frame = this.element.getBoundingClientRect();
    const offsets = states.flatMap((state) => this.parts.get(`s${state}`) ?? []).map((part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      const [right, below] = [x - frame.x + (width - frame.width) / 2, y - frame.y + (height - frame.height) / 2];
      return { right, below, inView: 2 * Math.abs(right) + width <= frame.width && 2 * Math.abs(below) + height <= frame.height };
    });
    if (offsets.some(({ inView }) => inView)) return;
    const { right, below } = offsets.at(-1) ?? { right: 0, below: 0 };
    const { x, y, scale } = this.view;
    // It stops at the picture's edges, so that no room is wasted.
    const within = (/** @type {number} */ middle, /** @type {number} */ whole, /** @type {number} */ pixels) => {
      const half = Math.min(pixels / scale, whole) / 2;
      return clamp(middle, half, whole - half);
    };
    this.look({ x: within(x + right / scale, this.whole.width, frame.width), y: within(y + below / scale, this.whole.height, frame.height), scale });
  }

  /** @param {string} hook @param {string[]} classes */
  light(hook, classes) {
    const parts = this.parts.get(hook) ?? [];
    for (const part of parts) part.classList.add(...classes);
    return parts;
  }

  /** @param {Chart} chart @param {boolean} mayRearrange not at a reload, which may come in mid-scrub */
  load(chart, mayRearrange) {
    const keepsView = !mayRearrange && !this.fitted && document.body.classList.contains("live");
    const svg = this.pictures.get(chart) ?? parsePicture(chart.svg);
    this.pictures.set(chart, svg);
    this.chart = chart;
    this.svg = svg;
    this.whole = { width: Number(svg.dataset.width), height: Number(svg.dataset.height) };
    this.parts.clear();
    for (const group of svg.querySelectorAll("g")) {
      for (const hook of hooksOf(group)) {
        group.classList.add("part");
        this.parts.set(hook, [...(this.parts.get(hook) ?? []), group]);
      }
    }
    chart.states.forEach((state, index) => state.final && this.light(`s${index}`, ["ending"]));
    this.active = this.leaves = [];
    this.element.replaceChildren(svg);
    const { classList } = document.body;
    if (mayRearrange && !classList.contains("simulated")) classList.toggle("tall", this.whole.height > 1.3 * this.whole.width);
    if (keepsView) this.place();
    else this.fitLegibly();
  }

  fitLegibly() {
    this.fit();
    this.staysWhole = false;
    const sizes = [...this.element.querySelectorAll("text")].map((text) => Number(text.getAttribute("font-size")) || Infinity);
    const smallest = this.view.scale * sizes.reduce((a, b) => Math.min(a, b), Infinity);
    if (smallest < SMALLEST_LEGIBLE) this.zoom(SMALLEST_LEGIBLE / smallest);
    if (!this.fitted) this.follow(this.leaves);
  }

  fit() {
    const { width, height } = this.whole;
    const scale = Math.min(this.element.clientWidth / width, this.element.clientHeight / height, 1.8);
    this.view = { x: width / 2, y: height / 2, scale: 0.97 * scale || 1 };
    this.fitted = this.staysWhole = true;
    this.place();
  }

  /** Keeps still the pixel that is this far from the middle. @param {number} factor */
  zoom(factor, right = 0, below = 0) {
    const { x, y, scale } = this.view;
    const next = clamp(scale * factor, Math.min(scale, 0.02), 12);
    const shift = 1 / scale - 1 / next;
    this.look({ x: x + right * shift, y: y + below * shift, scale: next });
  }

  /** @param {{x: number, y: number, scale: number}} view */
  look(view) {
    this.view = view;
    this.fitted = false;
    this.place();
  }

  place() {
    const { x, y, scale } = this.view;
    const [width, height] = [this.element.clientWidth / scale, this.element.clientHeight / scale];
    this.svg?.setAttribute("viewBox", [x - width / 2, y - height / 2, width, height].join(" "));
  }
}

/** @param {string} text */
function parsePicture(text) {
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const svg = /** @type {SVGSVGElement} */ (/** @type {Element} */ (document.importNode(parsed, true)));
  const { width, height } = svg.viewBox.baseVal;
  Object.assign(svg.dataset, { width, height });
  return svg;
}

/** @param {Element} group */
function hooksOf(group) {
  const names = [group.id.replace(/^a_|-title$/g, ""), ...group.classList];
  return [...new Set(names.filter((name) => /^[st]\d+$/.test(name)))];
}

/** @param {WheelEvent} event */
function wheelFactor({ deltaY, deltaMode }) {
  return Math.exp(-deltaY * (deltaMode ? 0.06 : 0.002));
}

/**
 * Follows the main button until it is let go.
 * @param {HTMLElement} element
 * @param {PointerEvent} down
 * @param {(move: PointerEvent) => void} onMove
 */
function drag(element, down, onMove, onEnd = () => {}) {
  if (down.button) return;
  element.setPointerCapture(down.pointerId);
  element.onpointermove = onMove;
  element.onpointerup = element.onpointercancel = () => {
    element.onpointermove = element.onpointerup = element.onpointercancel = null;
    onEnd();
  };
  onMove(down);
}
