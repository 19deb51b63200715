// The constants and transitions of a chart's .wile files, in cells that can be edited.
"use strict";

/**
 * @typedef {{name: string, line: number, cells: Record<string, string>}} TableRow A constant has only a "value".
 * @typedef {{path: string, rows: TableRow[]}} TableFile
 * @typedef {{file: number, row: number, column: string}} Cell
 */

const TRANSITION_COLUMNS = ["trigger", "guard", "priority", "timing", "target"];

class Tuning {
  element = Object.assign(make("section", ""), { id: "tuning", ariaLabel: "Constants and transitions" });
  filter = makeInput({ type: "search", placeholder: "Filter", ariaLabel: "Filter", oninput: () => this.applyFilter() });
  /** @type {Map<HTMLInputElement, Cell>} */ cells = new Map();
  /** @type {HTMLElement[]} */ rows = [];
  /** The files and the names of their rows. While these stay, so do the cells, and what is being typed in one. */
  shape = "";

  /** @param {(cell: Cell, words: string) => Promise<boolean>} write says whether the file took the words */
  constructor(write) {
    this.write = write;
  }

  /** @param {TableFile[]} files */
  show(files) {
    const shape = JSON.stringify(files.map(({ path, rows }) => [path, rows.map(({ name, cells }) => [name, "value" in cells])]));
    if (shape !== this.shape) this.build(files);
    this.shape = shape;
    for (const [input, { file, row, column }] of this.cells) {
      const { line, cells } = files[file].rows[row];
      input.title = `${baseName(files[file].path)}:${line}`;
      if (input.defaultValue === cells[column]) continue;
      input.value = input.defaultValue = cells[column];
      input.ariaInvalid = null;
    }
  }

  /** @param {TableFile[]} files */
  build(files) {
    const all = files.flatMap(({ rows }, file) => rows.map(({ name, cells }, row) => ({ name, file, row, isConstant: "value" in cells })));
    // Removing a box that is being typed in counts as a change, which must not reach the new rows.
    for (const input of this.cells.keys()) input.onchange = null;
    this.cells.clear();
    const constants = all.filter(({ isConstant }) => isConstant).map(({ name, file, row }) =>
      make("label", "", make("span", "", name), this.makeCell({ file, row, column: "value" }, name)));
    const transitions = all.filter(({ isConstant }) => !isConstant).map(({ name, file, row }) =>
      make("tr", "", make("th", "", name || "(top)"), ...TRANSITION_COLUMNS.map((column) => make("td", "", this.makeCell({ file, row, column }, `${name} ${column}`)))));
    const headings = TRANSITION_COLUMNS.map((column) => make("th", column, make("h3", "", column)));
    this.rows = constants.concat(transitions);
    this.element.replaceChildren(
      constants.length ? make("div", "constants", make("h3", "", "Constants"), ...constants) : "",
      make("div", "transitions", make("table", "", make("thead", "", make("tr", "", make("th", "", this.filter), ...headings)), make("tbody", "", ...transitions))));
    this.applyFilter();
  }

  /** @param {Cell} cell @param {string} label */
  makeCell(cell, label) {
    const input = makeInput({ ariaLabel: label });
    input.onchange = async () => {
      const words = input.value.trim();
      const isTaken = words === input.defaultValue || (await this.write(cell, words));
      input.ariaInvalid = isTaken ? null : "true";
    };
    input.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      input.value = input.defaultValue;
      input.ariaInvalid = null;
    };
    this.cells.set(input, cell);
    return input;
  }

  applyFilter() {
    const wanted = this.filter.value.toLowerCase();
    const textOf = (/** @type {HTMLElement} */ row) => [row.textContent, ...[...row.querySelectorAll("input")].map(({ value }) => value)].join(" ");
    for (const row of this.rows) row.hidden = Boolean(wanted) && !textOf(row).toLowerCase().includes(wanted);
  }
}
