// The sections that have no state: text, tables and pictures.
import type { Section, TableSection } from "../src/protocol";
import { createElement, renderProse } from "./dom";
import { parsePicture } from "./picture";
import { translate } from "./text";

export function renderSection(
  section: Exclude<Section, { type: "grid" | "tree" }>,
  onOpenPosition: (position: string) => void,
): HTMLElement {
  switch (section.type) {
    case "heading":
      return createElement("h2", {}, ...renderProse(section.text));
    case "paragraph":
      return createElement("p", {}, ...renderProse(section.text));
    case "caption":
      return createElement("p", { className: "caption faint" }, ...renderProse(section.text));
    case "bullets":
      return createElement("ul", {}, ...section.items.map((item) => createElement("li", {}, ...renderProse(item))));
    case "picture":
      return createElement("div", { className: "wide" }, parsePicture(section.svg));
    case "table":
      return createElement("div", { className: "wide" }, renderTable(section, onOpenPosition));
  }
}

function renderTable({ header, rows, positions }: TableSection, onOpenPosition: (position: string) => void): Node {
  const headerRow = createElement("tr", {}, ...header.map((title) => createElement("th", { scope: "col" }, title)));
  const bodyRows = rows.map((cells, index) => {
    const columns = cells.map(({ text, tone }) => createElement("td", { className: tone }, ...renderProse(text)));
    const row = createElement("tr", {}, ...columns);
    const position = positions[index];
    if (position !== undefined) {
      Object.assign(row, { className: "clickable", tabIndex: 0, title: translate("Open the tree of {0}", position) });
      row.onclick = () => onOpenPosition(position);
      row.onkeydown = ({ key }) => {
        if (key === "Enter") {
          row.click();
        }
      };
    }
    return row;
  });
  return createElement("table", { className: "listing" }, headerRow, ...bodyRows);
}
