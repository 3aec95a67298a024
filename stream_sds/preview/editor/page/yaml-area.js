// A text area for YAML: colours, line numbers, indentation, and a mark on the line at fault.
import { element } from "./shared/dom.js";

const TOKEN = /((?<=^|\s)#.*)|('[^']*'|"[^"]*")|((?<![\w.$-])[\w.$-]+(?=:(?:\s|$)))/g;
const CLASSES = ["yaml-comment", "yaml-quoted", "yaml-key"];
// Past this, colouring would slow typing down.
const MAX_COLOURED_CHARACTERS = 100_000;

export class YamlArea {
  #area;
  #lines;
  #faultyLine = null;

  constructor(area, lines) {
    this.#area = area;
    this.#lines = lines;
    area.addEventListener("input", () => this.draw());
    area.addEventListener("keydown", (event) => this.#keepIndentation(event));
  }

  /** `line` counts from 1; null takes the mark away. */
  markFault(line) {
    this.#faultyLine = line;
    this.draw();
  }

  draw() {
    const text = this.#area.value;
    if (text.length > MAX_COLOURED_CHARACTERS) {
      this.#lines.replaceChildren(element("div", { className: "uncoloured" }, text, "\n"));
      return;
    }
    const lines = text.split("\n").map((line) => element("span", { className: "line" }, coloured(line)));
    if (this.#faultyLine) lines[Math.min(this.#faultyLine, lines.length) - 1].classList.add("faulty");
    this.#lines.replaceChildren(element("div", {}, lines));
  }

  #keepIndentation(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    const before = this.#area.value.slice(0, this.#area.selectionStart);
    const line = before.slice(before.lastIndexOf("\n") + 1);
    const width = line.match(/^ *(- )?/)[0].length + (line.endsWith(":") ? 2 : 0);
    // Unlike setting the value, this can be undone.
    if (document.execCommand("insertText", false, `\n${" ".repeat(width)}`)) event.preventDefault();
  }
}

function coloured(line) {
  const pieces = [];
  let end = 0;
  for (const found of line.matchAll(TOKEN)) {
    const className = CLASSES[found.slice(1).findIndex(Boolean)];
    pieces.push(line.slice(end, found.index), element("span", { className }, found[0]));
    end = found.index + found[0].length;
  }
  return [...pieces, line.slice(end)];
}
