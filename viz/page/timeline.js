// A lane for each state and each variable. Only the rows in view are painted, and only when the
// view changes: scrubbing moves the playhead alone.
"use strict";

const LANE_COLOURS = ["#5b9cf5", "#b48cf2", "#4cc3c9", "#f08bb4", "#9ccc65", "#f2994a"];

/** @typedef {{element: HTMLElement, paint: (top: number) => void}} Row */

class Timeline {
  /** @type {Row[]} */ rows = [];
  /** @type {() => Row[]} to go above the agent's own */ moreRows = () => [];
  /** @type {Map<Lane, HTMLElement>} */ names = new Map();
  /** @type {HTMLElement[]} */ lit = [];
  list = byId("lanes", HTMLElement);
  plot = byId("plot", HTMLElement);
  canvas = byId("canvas", HTMLCanvasElement);
  pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  style = getComputedStyle(document.body);
  rowHeight = parseFloat(this.style.getPropertyValue("--row"));
  rulerHeight = parseFloat(this.style.getPropertyValue("--ruler"));
  byTime = true;
  /** The stretch in view, in nanoseconds or in steps. */
  from = 0;
  span = 1;
  width = 1;
  step = 0;

  /** @param {Track} track @param {(step: number) => void} onSeek @param {(steps: number[]) => void} onPick */
  constructor(track, onSeek, onPick) {
    this.track = track;
    this.onPick = onPick;
    this.plot.addEventListener("pointerdown", (down) =>
      drag(this.plot, down, (move) => onSeek(this.stepAt(clamp(this.pixelOf(move), 0, this.width)))));
    this.plot.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.list.addEventListener("keydown", (event) => this.moveFocus(event));
    this.list.addEventListener("scroll", () => this.paint());
    new ResizeObserver(() => this.paint()).observe(this.plot);
  }

  /** @param {Track} track @param {boolean} byTime */
  load(track, byTime) {
    this.track = track;
    this.byTime = byTime;
    this.names.clear();
    const series = [...track.series.values()].filter(({ steps }) => steps.length);
    this.rows = [
      ...this.moreRows(),
      { element: make("div", "lane", make("span", "", "Events"), make("span", "", GROUPED.format(track.events.length))),
        paint: (top) => this.paintMarks(track.events, "--faint", top + 5, this.rowHeight - 10) },
      ...track.lanes().map((lane, i) => this.laneRow(lane, LANE_COLOURS[i % LANE_COLOURS.length])),
      ...series.map((one) => this.seriesRow(one)),
    ];
    this.list.replaceChildren();
    for (const { element } of this.rows) this.list.append(element);
    const [firstLane] = this.names.values();
    if (firstLane) firstLane.tabIndex = 0;
    this.makeRoomForNames();
    this.fit();
  }

  /** The style sheet limits how much of the width that may take. */
  makeRoomForNames() {
    this.pen.font = "600 12px system-ui, sans-serif";
    const widths = this.rows.map(({ element }) => {
      const name = /** @type {HTMLElement} */ (element.firstElementChild);
      return this.pen.measureText(name.textContent ?? "").width + (parseFloat(name.style.paddingLeft) || 0);
    });
    byId("timeline", HTMLElement).style.setProperty("--longest", `${Math.ceil(widths.reduce((a, b) => Math.max(a, b))) + 4}px`);
  }

  /** The lanes are one stop for Tab, and the arrows move among them. @param {KeyboardEvent} event */
  moveFocus(event) {
    const lanes = [...this.names.values()];
    const at = lanes.findIndex((lane) => lane === event.target);
    if (event.key === "Enter") lanes[at]?.click();
    if (at < 0 || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    const next = lanes[clamp(at + (event.key === "ArrowUp" ? -1 : 1), 0, lanes.length - 1)];
    for (const lane of lanes) lane.tabIndex = lane === next ? 0 : -1;
    next.focus();
  }

  /** @param {Lane} lane @param {string} colour @returns {Row} */
  laneRow(lane, colour) {
    const { duration } = this.track;
    const spent = this.track.timeSpent(lane);
    const cells = [lane.name, GROUPED.format(lane.entered.length), durationText(spent),
      duration ? `${rounded((100 * spent) / duration, 1)}%` : ""].map((text) => make("span", "", text));
    cells[0].style.paddingLeft = `${Math.min(10 * (lane.depth - 1), 90)}px`;
    const element = make("div", "lane state", ...cells);
    element.title = lane.name;
    element.role = "button";
    element.tabIndex = -1;
    // A live page may replace the lanes before the mouse is let go, so the press counts, and a click only from a key.
    element.onpointerdown = (down) => down.button || this.onPick(lane.entered);
    element.onclick = (click) => click.detail || this.onPick(lane.entered);
    this.names.set(lane, element);
    return { element, paint: (top) => this.paintLane(lane, lane.children.size ? `${colour}70` : colour, top) };
  }

  /** @param {Series} series @returns {Row} */
  seriesRow(series) {
    const finite = series.values.filter(Number.isFinite);
    const least = finite.reduce((a, b) => Math.min(a, b), finite[0] ?? 0);
    const most = finite.reduce((a, b) => Math.max(a, b), least);
    const range = [...new Set([least, most])].map((value) => Number(value.toPrecision(4))).join(" to ");
    const element = make("div", "lane series", make("span", "", series.name), make("span", "", finite.length ? range : ""));
    element.title = series.name;
    return { element, paint: (top) => this.paintSeries(series, least, most, top) };
  }

  /** @param {Step} step */
  show({ index, active, version }) {
    this.step = index;
    for (const element of this.lit) element.classList.remove("lit");
    this.lit = active.flatMap((state) => this.names.get(version.lanes[state]) ?? []);
    for (const element of this.lit) element.classList.add("lit");
    const place = this.placeOf(index);
    const margin = this.span / 50;
    if (place < this.from - margin || place > this.from + this.span + margin) this.look(place - this.span / 2, this.span);
    this.placePlayhead();
  }

  /** A step's place on the axis. The one after the last closes every stay. @param {number} step */
  placeOf(step) {
    return this.byTime ? this.track.times[Math.min(step, this.track.last)] : step;
  }

  /** @param {number} step */
  xOf(step) {
    return ((this.placeOf(step) - this.from) / this.span) * this.width;
  }

  /** @param {number} x */
  stepAt(x) {
    const place = this.from + (x / this.width) * this.span;
    return this.byTime ? this.track.stepAt(place) : clamp(Math.floor(place), 0, this.track.last);
  }

  /** @param {MouseEvent} event */
  pixelOf(event) {
    return event.clientX - this.plot.getBoundingClientRect().x;
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY))
      return this.look(this.from + (sideways / this.width) * this.span, this.span);
    const span = Math.max(this.span / wheelFactor(event), this.byTime ? 10e6 : 4);
    this.look(this.from + (this.pixelOf(event) / this.width) * (this.span - span), span);
  }

  isFitted() {
    return this.span >= this.placeOf(this.track.last + 1) - this.placeOf(0);
  }

  fit() {
    this.look(0, Infinity);
  }

  /** @param {number} from @param {number} span */
  look(from, span) {
    const first = this.placeOf(0);
    const whole = this.placeOf(this.track.last + 1) - first || 1;
    this.span = Math.min(span, whole);
    this.from = clamp(from, first, first + whole - this.span);
    this.paint();
  }

  placePlayhead() {
    const x = this.xOf(this.step);
    byId("playhead", HTMLElement).style.translate = `${Math.abs(x - this.width) < 1 ? x - 1 : x}px`;
  }

  paint() {
    const { canvas, pen, plot, rowHeight, rulerHeight } = this;
    const height = plot.clientHeight;
    this.width = plot.clientWidth || 1;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const scrolled = this.list.scrollTop;
    for (let i = Math.floor(scrolled / rowHeight); i < this.rows.length && i * rowHeight < scrolled + height; i++) {
      const top = rulerHeight + i * rowHeight - scrolled;
      pen.fillStyle = "#ffffff07";
      if (i % 2) pen.fillRect(0, top, this.width, rowHeight);
      this.rows[i].paint(top);
    }
    pen.clearRect(0, 0, this.width, rulerHeight);
    this.paintRuler(height);
    this.paintMarks(this.track.breaks, "--waiting", rulerHeight - 8, this.track.breaks.length > 50 ? 8 : height);
    this.paintMarks(this.track.errors, "--failed", rulerHeight - 8, height);
    this.placePlayhead();
  }

  /** @param {number} height */
  paintRuler(height) {
    const { pen, from, span, width } = this;
    const unit = this.byTime ? 1e9 : 1;
    const wanted = (span / width / unit) * 90;
    const decade = 10 ** Math.floor(Math.log10(wanted));
    const clockGaps = this.byTime && wanted > 10 ? [15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200] : [];
    const gaps = [...clockGaps, ...[1, 2, 5, 10].map((factor) => factor * decade)];
    const gap = Math.max(unit * (gaps.find((one) => one >= wanted) ?? wanted), 1);
    const decimals = clamp(Math.ceil(-Math.log10(gap / unit) - 1e-9), 0, 9);
    pen.font = "11px system-ui, sans-serif";
    for (let i = Math.ceil(from / gap); i * gap < from + span; i++) {
      const x = Math.round(((i * gap - from) / span) * width);
      pen.fillStyle = "#ffffff14";
      pen.fillRect(x, 6, 1, height);
      pen.fillStyle = this.style.getPropertyValue("--faint");
      pen.fillText(this.byTime ? clockText(i * gap, decimals) : GROUPED.format(i * gap), x + 5, 17);
    }
  }

  /**
   * Visits the items of a sorted list of steps that are in view, but only the first and the last of
   * those that share a pixel.
   * @param {number[]} steps
   * @param {(item: number, x: number) => void} visit
   */
  eachInView(steps, visit) {
    for (let i = Math.max(0, lastAtMost(steps, this.stepAt(-1))); i < steps.length; ) {
      const x = this.xOf(steps[i]);
      if (x > this.width) return;
      visit(i, x);
      i = Math.max(i + 1, lastAtMost(steps, this.stepAt(Math.floor(x) + 1)));
    }
  }

  /** @param {number[]} steps @param {string} colour @param {number} top @param {number} height */
  paintMarks(steps, colour, top, height) {
    this.pen.fillStyle = this.style.getPropertyValue(colour);
    this.eachInView(steps, (_, x) => this.pen.fillRect(Math.min(x, this.width - 1.5), top, 1.5, height));
  }

  /** @param {Lane} lane @param {string} colour @param {number} top */
  paintLane({ entered, left }, colour, top) {
    const { pen, width } = this;
    pen.fillStyle = colour;
    const first = Math.max(0, lastAtMost(entered, this.stepAt(0)));
    const last = lastAtMost(entered, this.stepAt(width));
    if (last - first > width / 4) return this.paintShares(entered.slice(first, last + 1), left.slice(first), top);
    this.eachInView(entered, (i, x) => {
      const start = clamp(x, -2, width - 2);
      const end = Math.min(this.xOf(left[i]), width + 1);
      if (end >= 0) pen.fillRect(start, top + 3, Math.max(end - start - 1, 2), this.rowHeight - 6);
    });
  }

  /**
   * Where stays are too many to tell apart, a column's height is the share of it that they cover.
   * @param {number[]} entered @param {number[]} left @param {number} top
   */
  paintShares(entered, left, top) {
    const shares = new Float64Array(this.width).fill(-1);
    entered.forEach((step, i) => {
      const [start, end] = [Math.max(this.xOf(step), 0), Math.min(this.xOf(left[i]), this.width)];
      for (let x = Math.floor(start); x <= end; x++)
        shares[x] = Math.max(shares[x], 0) + Math.min(end, x + 1) - Math.max(start, x);
    });
    shares.forEach((share, x) => {
      if (share >= 0) this.pen.fillRect(x, top + this.rowHeight - 3, 1, -1 - share * (this.rowHeight - 7));
    });
  }

  /**
   * Each pixel shows the whole range of its values, so no spike is lost.
   * @param {Series} series @param {number} least @param {number} most @param {number} top
   */
  paintSeries({ steps, values }, least, most, top) {
    const scale = (this.rowHeight - 5) / (most - least || 1);
    this.pen.fillStyle = this.style.getPropertyValue("--waiting");
    let i = lastAtMost(steps, this.stepAt(0));
    for (let x = 0; x < this.width; x++) {
      let [low, high] = [Infinity, -Infinity];
      const end = lastAtMost(steps, this.stepAt(x + 1));
      for (; i <= end; i++) {
        if (!Number.isFinite(values[i])) continue;
        low = Math.min(low, values[i]);
        high = Math.max(high, values[i]);
      }
      i = end;
      if (low <= high) this.pen.fillRect(x, top + this.rowHeight - 3 - (high - least) * scale, 1, (high - low) * scale + 1);
    }
  }
}
