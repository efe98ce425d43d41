// Draws the visible part of a grid.
import type { Cell, GridSection } from "../src/protocol";
import { createElement } from "./dom";
import { FONT_SIZE, formatCorner, type GridLayout, roundStepUp, type Size } from "./grid-layout";

/** In painting order. A cell may be smaller than a pixel, so the tones that are usually rare come last. */
const TONES: Cell["tone"][] = ["plain", "win", "draw", "unknown", "loss"];
const MIN_ROW_NAME_SPACING = 18;

/** The visible rectangle, in the coordinates of the layout. */
export type VisibleArea = Size & { left: number; top: number };

/** Returns the cell at `index`, unless it is blank. */
export function getLabel(grid: GridSection, index: number): Cell | undefined {
  const label = grid.labels[grid.cells[index] ?? -1];
  return label?.text === "" ? undefined : label;
}

/** Returns the row name and the column name of the cell at `index`. */
export function getCoordinates({ rows, columns }: GridSection, index: number): { row: string; column: string } {
  return { row: rows[Math.floor(index / columns.length)] ?? "", column: columns[index % columns.length] ?? "" };
}

export class GridPainter {
  private readonly rows: number[];
  private readonly columns: number[];

  constructor(
    private readonly grid: GridSection,
    private readonly layout: GridLayout,
    private readonly area: VisibleArea,
  ) {
    this.rows = listVisible(area.top, area.height, layout.cell.height, layout.rowCount);
    this.columns = listVisible(area.left, area.width, layout.cell.width, layout.columnCount);
  }

  /** Returns elements that are positioned relative to the visible area. */
  paint(starts: Set<number>, activeIndex: number): HTMLElement[] {
    const { columnCount, hasLabels } = this.layout;
    const indices = this.rows
      .flatMap((row) => this.columns.map((column) => row * columnCount + column))
      .filter((index) => getLabel(this.grid, index));
    const cells = hasLabels ? indices.map((index) => this.paintCell(index, starts)) : [this.paintMap(indices)];
    const marker = this.setCellBounds(createElement("div", { className: "grid-marker" }), activeIndex);
    return [...cells, marker, ...this.paintHeaders()];
  }

  private paintCell(index: number, starts: Set<number>): HTMLElement {
    const [label, { row, column }] = [getLabel(this.grid, index), getCoordinates(this.grid, index)];
    const cell = createElement(
      "div",
      { className: `grid-cell ${label?.tone ?? ""} ${starts.has(index) ? "start" : ""}` },
      this.layout.isWrapped && createElement("span", { className: "coordinate" }, column),
      createElement("span", { className: "label" }, label?.text ?? ""),
    );
    Object.assign(cell.dataset, { row, column });
    cell.style.fontSize = `${FONT_SIZE * this.layout.scale}px`;
    return this.setCellBounds(cell, index);
  }

  private paintMap(indices: number[]): HTMLElement {
    const { area, layout } = this;
    const toDevicePixels = (length: number) => Math.round(length * devicePixelRatio);
    const canvas = createElement("canvas", { width: toDevicePixels(area.width), height: toDevicePixels(area.height) });
    const context = canvas.getContext("2d");
    if (!context) {
      return canvas;
    }
    const size = Math.ceil(layout.cell.width * devicePixelRatio);
    for (const tone of TONES) {
      context.fillStyle = getComputedStyle(document.body).getPropertyValue(tone === "loss" ? "--strong" : `--${tone}`);
      for (const index of indices.filter((index) => getLabel(this.grid, index)?.tone === tone)) {
        const { x, y } = layout.locateCell(index);
        context.fillRect(toDevicePixels(x - area.left), toDevicePixels(y - area.top), size, size);
      }
    }
    return setBounds(canvas, 0, 0, area);
  }

  private paintHeaders(): HTMLElement[] {
    const { grid, area } = this;
    const { cell, header, columnCount, columnNameWidth, isWrapped } = this.layout;
    if (header.width === 0) {
      return [];
    }
    const createName = (className: string, text = "") => createElement("div", { className }, text);
    const rowNames = isWrapped ? grid.columns.filter((_, index) => index % columnCount === 0) : grid.rows;
    const rowHeaders = selectTicks(this.rows, rowNames, MIN_ROW_NAME_SPACING / cell.height).map((row) => {
      const middle = header.height + (row + 0.5) * cell.height - area.top;
      const size = { width: header.width, height: MIN_ROW_NAME_SPACING };
      const top = Math.max(middle - size.height / 2, area.top === 0 ? header.height : -Infinity);
      return setBounds(createName("row-name", rowNames[row]), 0, top, size);
    });
    const rowStrip = setBounds(createName("grid-strip"), 0, 0, { width: header.width, height: area.height });
    if (isWrapped) {
      return [rowStrip, ...rowHeaders];
    }
    const columnHeaders = selectTicks(this.columns, grid.columns, columnNameWidth / cell.width).map((column) => {
      const centre = header.width + (column + 0.5) * cell.width - area.left;
      const size = { width: columnNameWidth, height: header.height };
      const left = Math.max(centre - size.width / 2, area.left === 0 ? header.width - size.width / 3 : -Infinity);
      return setBounds(createName("column-name", grid.columns[column]), left, 0, size);
    });
    const columnStrip = setBounds(createName("grid-strip"), 0, 0, { width: area.width, height: header.height });
    const corner = setBounds(createName("grid-strip corner", formatCorner(grid)), 0, 0, header);
    return [rowStrip, ...rowHeaders, columnStrip, ...columnHeaders, corner];
  }

  private setCellBounds(element: HTMLElement, index: number): HTMLElement {
    const { x, y } = this.layout.locateCell(index);
    return setBounds(element, x - this.area.left, y - this.area.top, this.layout.cell);
  }
}

/** Returns the indices, below `count`, of the intervals of `pitch` pixels that overlap `offset..offset + length`. */
function listVisible(offset: number, length: number, pitch: number, count: number): number[] {
  const [first, end] = [Math.floor(offset / pitch), Math.min(count, Math.ceil((offset + length) / pitch))];
  return Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index);
}

/** Returns those of `indices` that get a header: at least `minStep` apart, and at round `names` where possible. */
function selectTicks(indices: number[], names: string[], minStep: number): number[] {
  const step = roundStepUp(minStep);
  const roundIndex = names.slice(0, step).findIndex((name) => Number(name) % step === 0);
  return indices.filter((index) => index % step === Math.max(roundIndex, 0));
}

function setBounds(element: HTMLElement, left: number, top: number, { width, height }: Size): HTMLElement {
  Object.assign(element.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  return element;
}
