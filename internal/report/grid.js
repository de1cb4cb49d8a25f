"use strict";
// Draws each grid of verdicts. Only the columns in view have elements, and every
// text is set with textContent, never as markup.

/** @type {(tag: string, className?: string, text?: string) => HTMLElement} */
function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @type {(verdict: string | undefined) => boolean} */
const failed = (verdict) => Boolean(verdict) && verdict !== "AC";

/** @type {(bytes: number) => string} */
const byteCount = (bytes) => `${bytes.toLocaleString("en")} byte${bytes === 1 ? "" : "s"}`;

const dialog = document.querySelector("dialog");
const cellWidth = parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--cell"));
/** @type {Grid | undefined} */
let opened;

class Grid {
  /** @param {HTMLElement} card @param {number} number */
  constructor(card, number) {
    this.data = JSON.parse(card.querySelector("script").textContent);
    this.id = `grid${number}`;
    this.card = card;
    this.viewport = card.querySelector(".viewport");
    this.row = this.column = 0;
    card.querySelector(".tools").addEventListener("input", () => this.filter());
    this.viewport.addEventListener("scroll", () => this.draw());
    this.viewport.addEventListener("keydown", (event) => this.press(event));
    this.viewport.addEventListener("click", (event) => {
      const { row, column } = event.target.dataset;
      if (row === undefined) return;
      this.select(Number(row), Number(column));
      this.open();
    });
    new ResizeObserver(() => this.draw()).observe(this.viewport);
    this.filter();
  }

  filter() {
    const { tests, rows } = this.data;
    const wanted = this.card.querySelector("[type=search]").value.trim().toLowerCase();
    const failuresOnly = this.card.querySelector("[type=checkbox]").checked;
    this.columns = [...tests.keys()].filter(
      (i) => tests[i].name.toLowerCase().includes(wanted) && (!failuresOnly || rows.some((row) => failed(row.verdicts[i]))),
    );
    Object.assign(this.viewport, { ariaRowCount: rows.length + 1, ariaColCount: this.columns.length + 1, scrollLeft: 0 });
    this.column = 0;
    this.drawn = "";
    this.draw();
  }

  draw() {
    const chunk = 16;
    const first = Math.max(0, Math.floor(this.viewport.scrollLeft / cellWidth / chunk - 1) * chunk);
    const end = Math.min(this.columns.length, first + Math.ceil(this.viewport.clientWidth / cellWidth) + 2 * chunk);
    if (this.drawn !== `${first} ${end}`) {
      this.drawn = `${first} ${end}`;
      const places = Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);
      const line = (className, name, cells) => {
        const row = Object.assign(element("div", className), { role: "row" });
        row.style.width = `calc(var(--names) + var(--verdict) + ${this.columns.length * cellWidth}px)`;
        cells.forEach((cell, i) => (cell.ariaColIndex = places[i] + 2));
        if (cells.length) cells[0].style.marginLeft = `${first * cellWidth}px`;
        row.append(name, ...cells);
        return row;
      };
      const corner = Object.assign(element("div", "name"), { role: "columnheader" });
      corner.append(element("span", "", "Solution"), element("span", "", "Verdict"));
      this.viewport.replaceChildren(
        line("row head", corner, places.map((column) => this.header(column))),
        ...this.data.rows.map((row, i) => line("row", this.name(row), places.map((column) => this.cell(i, column)))),
      );
    }
    // Some systems hide scroll bars.
    const more = this.viewport.scrollLeft + this.viewport.clientWidth < this.viewport.scrollWidth - 2;
    const shown = this.card.querySelector(".shown");
    const status = `${this.columns.length} of ${this.data.tests.length} tests${more ? ", more to the right →" : ""}`;
    if (shown.textContent !== status) shown.textContent = status;
    this.viewport.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    const id = `${this.id}-${this.row}-${this.column}`;
    document.getElementById(id)?.setAttribute("aria-selected", "true");
    this.viewport.setAttribute("aria-activedescendant", id);
  }

  /** @param {number} column */
  header(column) {
    const { name } = this.data.tests[this.columns[column]];
    const short = name.startsWith("sample/") ? name : name.replace(/^secret\//, "");
    return Object.assign(element("div", "test", short), { role: "columnheader", title: name });
  }

  name(row) {
    const title = `${row.name} ${row.unmet || `gets what it declares: ${row.declared}`}`;
    const name = Object.assign(element("div", row.unmet ? "name unmet" : "name"), { role: "rowheader", title });
    name.append(element("span", "", row.name), element("span", "", [row.score, row.verdict || "skipped", row.unmet ? "✗" : "✓"].join(" ")));
    return name;
  }

  /** @param {number} row @param {number} column */
  cell(row, column) {
    const { tests, rows } = this.data;
    const test = this.columns[column];
    const verdict = rows[row].verdicts[test] ?? "";
    const startsGroup = column > 0 && tests[test].group !== tests[this.columns[column - 1]].group;
    const cell = element("div", `cell ${verdict || "none"}${startsGroup ? " first" : ""}`, verdict === "AC" ? "·" : verdict.slice(0, 1));
    const label = `${rows[row].name} on ${tests[test].name}: ${verdict || "not run"}`;
    Object.assign(cell.dataset, { row, column });
    return Object.assign(cell, { id: `${this.id}-${row}-${column}`, role: "gridcell", title: label, ariaLabel: label });
  }

  /** @param {number} row @param {number} column */
  select(row, column) {
    const within = (value, low, high) => Math.max(low, Math.min(value, high));
    this.row = within(row, 0, this.data.rows.length - 1);
    this.column = within(column, 0, this.columns.length - 1);
    const { viewport } = this;
    const corner = viewport.querySelector(".name");
    const [left, top] = [this.column * cellWidth, this.row * cellWidth];
    viewport.scrollLeft = within(viewport.scrollLeft, left + cellWidth + corner.offsetWidth - viewport.clientWidth, left);
    viewport.scrollTop = within(viewport.scrollTop, top + cellWidth + corner.offsetHeight - viewport.clientHeight, top);
    this.draw();
    viewport.querySelector("[aria-selected]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {number} step @returns {number[]} */
  nextFailure(step) {
    const width = this.columns.length;
    const size = width * this.data.rows.length;
    for (let i = 1; i <= size; i++) {
      const at = (this.row * width + this.column + size + step * i) % size;
      if (failed(this.data.rows[Math.floor(at / width)].verdicts[this.columns[at % width]])) return [Math.floor(at / width), at % width];
    }
    return [this.row, this.column];
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !this.columns.length) return;
    const { row, column } = this;
    const move = {
      ArrowLeft: () => [row, column - 1], ArrowRight: () => [row, column + 1],
      ArrowUp: () => [row - 1, column], ArrowDown: () => [row + 1, column],
      PageUp: () => [row, column - 25], PageDown: () => [row, column + 25],
      Home: () => [row, 0], End: () => [row, Infinity],
      n: () => this.nextFailure(1), p: () => this.nextFailure(-1),
    }[event.key];
    const opens = !dialog.open && (event.key === "Enter" || event.key === " ");
    if (!move && !opens) return;
    event.preventDefault();
    if (move) this.select(...move());
    if (opens || dialog.open) this.open();
  }

  open() {
    const i = this.columns[this.column];
    const [row, test] = [this.data.rows[this.row], this.data.tests[i]];
    const verdict = row.verdicts[i];
    document.getElementById("run-title").textContent = `${row.name} on ${test.name}`;
    document.getElementById("run-facts").replaceChildren(
      element("span", `state ${verdict === "AC" ? "good" : verdict ? "bad" : "dim"}`, verdict || "not run"),
      element("span", "dim", `${verdict ? ` ${row.cpu[i]} ms · ${row.memory[i]} MiB ·` : ""} declares ${row.declared} · from `),
      element("code", "", test.origin),
    );
    const parts = [
      ["Message", verdict && row.messages[i], "wide"],
      ["Input", test.input],
      [this.data.dialogue ? "Transcript" : "Output", verdict && row.outputs[i]],
      ["Answer", this.data.dialogue && !this.data.texts[test.answer].n ? 0 : test.answer],
    ];
    document.getElementById("run-texts").replaceChildren(...parts.filter(([, place]) => place).map((part) => this.excerpt(...part)));
    opened = this;
    if (!dialog.open) dialog.showModal();
  }

  /** @param {string} title @param {number} place */
  excerpt(title, place, className = "") {
    const { t: text, n: size, c: cut } = this.data.texts[place];
    const heading = element("h3", "", `${title} `);
    if (cut || !className) heading.append(element("span", "dim", cut ? `the start of ${byteCount(size)}` : byteCount(size)));
    const box = element("section", className);
    box.append(heading, Object.assign(element("pre", "text", cut ? `${text}…` : text), { tabIndex: 0 }));
    return box;
  }
}

// In a text, the arrows scroll it.
dialog.addEventListener("keydown", (event) => event.target.matches("pre") || opened.press(event));
dialog.addEventListener("close", () => opened.viewport.focus({ preventScroll: true }));
document.querySelectorAll(".verdicts").forEach((card, number) => new Grid(card, number));
