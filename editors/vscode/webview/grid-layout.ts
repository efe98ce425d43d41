// The geometry of a grid at one zoom level, in pixels.
import type { GridSection } from "../src/protocol";

/** At scale 1. */
export const FONT_SIZE = 13;
const CHARACTER_WIDTH = 8;
const CELL_HEIGHT = 24;
const CELL_PADDING = 11;
/** A cell of a wrapped row has two lines: its coordinate and its label. */
const WRAPPED_CELL_HEIGHT = 40;

export interface Size {
  width: number;
  height: number;
}

/** Returns whether `grid` is a single row, which is wrapped like text. */
export function isSingleRow(grid: GridSection): boolean {
  return grid.rowTitle === "" && grid.cells.length <= grid.columns.length;
}

export function formatCorner({ rowTitle, columnTitle }: GridSection): string {
  return rowTitle === "" ? columnTitle : `${rowTitle} \\ ${columnTitle}`;
}

function measureTexts(texts: string[]): number {
  return texts.reduce((max, text) => Math.max(max, text.length), 1) * CHARACTER_WIDTH + CELL_PADDING;
}

/** Returns the least of 1, 2 and 5 times a power of ten that is at least `min`. */
export function roundStepUp(min: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(min, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= min) ?? 10);
}

export class GridLayout {
  /** Below scale 1 the cells are coloured squares without text, so that no text is ever shrunk. */
  readonly hasLabels: boolean;
  readonly isWrapped: boolean;
  readonly cell: Size;
  /** The width of the row headers, and the height of the column headers. */
  readonly header: Size;
  /** The width of the widest column name. */
  readonly columnNameWidth: number;
  readonly columnCount: number;
  readonly rowCount: number;
  /** How far the header names of the last column and the last row extend past their cells. */
  private readonly overhang: Size;

  constructor(
    private readonly grid: GridSection,
    readonly scale: number,
    availableWidth: number,
  ) {
    this.hasLabels = scale >= 1;
    this.isWrapped = isSingleRow(grid);
    this.columnNameWidth = measureTexts(grid.columns);
    const labelWidth = Math.max(measureTexts(grid.labels.map(({ text }) => text)), this.columnNameWidth, CELL_HEIGHT);
    this.cell = {
      width: scale * (this.hasLabels ? labelWidth : CELL_HEIGHT),
      height: scale * (this.hasLabels && this.isWrapped ? WRAPPED_CELL_HEIGHT : CELL_HEIGHT),
    };
    this.overhang = {
      width: this.isWrapped ? 0 : Math.max(0, this.columnNameWidth - this.cell.width) / 2,
      height: Math.max(0, CELL_HEIGHT - this.cell.height) / 2,
    };
    if (this.isWrapped) {
      this.header = { width: this.hasLabels ? 0 : this.columnNameWidth, height: 0 };
      const maxCount = Math.max(1, Math.floor((availableWidth - this.header.width) / this.cell.width));
      const multiple = maxCount >= 20 ? 10 : maxCount >= 5 ? 5 : 1;
      this.columnCount = grid.cells.length <= maxCount ? grid.cells.length : maxCount - (maxCount % multiple);
    } else {
      this.header = { width: measureTexts([...grid.rows, formatCorner(grid)]), height: CELL_HEIGHT };
      this.columnCount = grid.columns.length;
    }
    this.rowCount = Math.ceil(grid.cells.length / Math.max(this.columnCount, 1));
  }

  /** Returns the layout with the largest scale, at most 1, at which all of `grid` is within `available`. */
  static fit(grid: GridSection, available: Size): GridLayout {
    const MIN_SCALE = 0.005;
    let layout = new GridLayout(grid, 1, available.width);
    while (layout.scale > MIN_SCALE && !layout.isWithin(available)) {
      layout = new GridLayout(grid, layout.scale * 0.95, available.width);
    }
    return layout;
  }

  get size(): Size {
    return {
      width: this.header.width + this.columnCount * this.cell.width + this.overhang.width,
      height: this.header.height + this.rowCount * this.cell.height + this.overhang.height,
    };
  }

  /** Returns the top left corner of the cell at `index`. */
  locateCell(index: number): { x: number; y: number } {
    return {
      x: this.header.width + (index % this.columnCount) * this.cell.width,
      y: this.header.height + Math.floor(index / this.columnCount) * this.cell.height,
    };
  }

  /** Returns the index of the cell that contains the point, if there is one. */
  findCell(x: number, y: number): number | undefined {
    const column = Math.floor((x - this.header.width) / this.cell.width);
    const index = Math.floor((y - this.header.height) / this.cell.height) * this.columnCount + column;
    return column >= 0 && column < this.columnCount && index >= 0 && index < this.grid.cells.length ? index : undefined;
  }

  private isWithin({ width, height }: Size): boolean {
    return this.size.width <= width && this.size.height <= height;
  }
}
