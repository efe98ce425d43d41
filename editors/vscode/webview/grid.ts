// A grid of any size, with scrolling, zoom, tooltips and keyboard navigation.
import type { GridSection } from "../src/protocol";
import { clamp, createElement, renderProse } from "./dom";
import { GridLayout, isSingleRow, type Size } from "./grid-layout";
import { getCoordinates, getLabel, GridPainter } from "./grid-painter";
import type { Viewport } from "./state";
import { translate } from "./text";

const ZOOM_FACTOR = 1.5;
const MAX_SCALE = ZOOM_FACTOR ** 2;
const TOOLTIP_OFFSET = 14;

interface Point {
  x: number;
  y: number;
}

export interface GridCallbacks {
  onOpenPosition: (position: string) => void;
  onViewportChange: () => void;
}

export class GridView {
  readonly element: HTMLElement;
  private readonly surface = createElement("div", { className: "grid-surface" });
  private readonly extent = createElement("div", {}, this.surface);
  private readonly scroller = createElement("div", { className: "scroller grid", tabIndex: 0 }, this.extent);
  private readonly tooltip = createElement("div", { className: "tooltip", role: "status", hidden: true });
  private readonly toolbar = createElement("div", { className: "row zoom" });
  private readonly starts: Set<number>;
  private layout: GridLayout;
  private minScale = 1;

  /** Reads and updates `viewport`, which is reset if it was stored for another grid. */
  constructor(
    private readonly grid: GridSection,
    private readonly viewport: Viewport,
    private readonly callbacks: GridCallbacks,
  ) {
    this.starts = new Set(grid.starts);
    this.layout = new GridLayout(grid, viewport.scale, 0);
    // A wrapped row has no corner to name its axis in.
    const title =
      isSingleRow(grid) &&
      createElement("code", { className: "corner" }, [grid.columnTitle, ...grid.rows].filter(Boolean).join(" → "));
    this.element = createElement("section", {}, this.toolbar, title, this.scroller, this.tooltip, this.renderLegend());
    this.toolbar.append(...this.createZoomButtons());
    Object.assign(this.scroller, { id: "grid", role: "application", ariaLabel: translate("Table of positions") });
    this.listenToInput();
  }

  /** Lays the grid out. Call it once `element` is in the document. Returns a function that stops observing its size. */
  mount(): () => void {
    const { grid, viewport, scroller } = this;
    const [firstStart = 0] = grid.starts;
    const gridKey = JSON.stringify([grid.rowTitle, grid.columnTitle, grid.rows[0], grid.columns[0], firstStart]);
    if (viewport.gridKey === gridKey) {
      this.layOut(viewport.scale);
      scroller.scrollTo(viewport.left, viewport.top);
    } else {
      Object.assign(viewport, { gridKey, activeIndex: firstStart });
      this.layOut(1);
      this.scrollToCell(firstStart);
    }
    this.paint();
    const observer = new ResizeObserver(() =>
      requestAnimationFrame(() => {
        if (scroller.isConnected) {
          this.layOut(this.layout.scale);
          this.paint();
        }
      }),
    );
    observer.observe(scroller);
    return () => observer.disconnect();
  }

  private listenToInput(): void {
    const { scroller } = this;
    scroller.onscroll = () => this.paint();
    scroller.onpointermove = (event) => this.showTooltip(this.findCell(this.getPointer(event)), this.getPointer(event));
    scroller.onpointerleave = scroller.onblur = () => (this.tooltip.hidden = true);
    scroller.onclick = (event) => this.openCell(this.findCell(this.getPointer(event)));
    scroller.onkeydown = (event) => this.handleKey(event);
    scroller.addEventListener(
      "wheel",
      (event) => {
        if (event.ctrlKey || event.metaKey) {
          event.preventDefault();
          this.zoom(this.layout.scale * ZOOM_FACTOR ** clamp(-event.deltaY / 100, -1, 1), this.getPointer(event));
        }
      },
      { passive: false },
    );
  }

  private createZoomButtons(): HTMLElement[] {
    const createButton = (id: string, text: string, title: string, getScale: () => number) =>
      createElement("button", { id, title, ariaLabel: title, onclick: () => this.zoom(getScale()) }, text);
    const stepScale = (factor: number) => {
      const { scale } = this.layout;
      // A step does not skip scale 1, at which the labels appear.
      return (scale - 1) * (scale * factor - 1) < 0 ? 1 : scale * factor;
    };
    const [fitTitle, labelsTitle] = [translate("Whole table"), translate("Labels")];
    return [
      createButton("zoom-out", "−", translate("Zoom out"), () => stepScale(1 / ZOOM_FACTOR)),
      createButton("zoom-in", "+", translate("Zoom in"), () => stepScale(ZOOM_FACTOR)),
      createButton("zoom-fit", fitTitle, fitTitle, () => this.minScale),
      createButton("zoom-labels", labelsTitle, labelsTitle, () => 1),
    ];
  }

  private renderLegend(): HTMLElement {
    const renderItem = (className: string, text: string) =>
      createElement(
        "li",
        {},
        createElement("span", { className: `swatch ${className}` }),
        createElement("span", {}, ...renderProse(text)),
      );
    return createElement(
      "ul",
      { className: "legend" },
      ...this.grid.legend.map(({ tone, text }) => renderItem(tone, text)),
      this.starts.size > 0 && renderItem("start", translate("a start")),
      this.grid.positionTemplate.length > 0 &&
        createElement("li", { className: "faint" }, translate("Click a cell to open its tree.")),
    );
  }

  private layOut(requestedScale: number): void {
    const { scroller, grid } = this;
    const available: Size = { width: scroller.clientWidth, height: parseFloat(getComputedStyle(scroller).maxHeight) };
    this.minScale = GridLayout.fit(grid, available).scale;
    const isZoomable = this.minScale < 1;
    this.layout = new GridLayout(
      grid,
      isZoomable ? clamp(requestedScale, this.minScale, MAX_SCALE) : 1,
      available.width,
    );
    this.toolbar.hidden = !isZoomable;
    this.element.classList.toggle("overview", !this.layout.hasLabels);
    setSize(this.extent, this.layout.size);
  }

  /** Changes the scale, and keeps the cell under `anchor` there. The default anchor is the active cell if visible. */
  private zoom(scale: number, anchor?: Point): void {
    const { scroller, layout } = this;
    const active = this.locateCentre(this.viewport.activeIndex);
    const centre = { x: scroller.clientWidth / 2, y: scroller.clientHeight / 2 };
    const point = anchor ?? (this.findCell(active) === undefined ? centre : active);
    const index = this.findCell(point) ?? layout.findCell(scroller.scrollLeft + layout.header.width, centre.y) ?? 0;
    this.layOut(scale);
    const moved = this.locateCentre(index);
    scroller.scrollBy(moved.x - point.x, moved.y - point.y);
    this.scrollToCell(index);
    this.tooltip.hidden = true;
    this.paint();
  }

  private paint(): void {
    const { scroller, layout, viewport } = this;
    const area = {
      left: scroller.scrollLeft,
      top: scroller.scrollTop,
      width: Math.min(scroller.clientWidth, layout.size.width),
      height: Math.min(scroller.clientHeight, layout.size.height),
    };
    setSize(this.surface, area);
    this.surface.replaceChildren(...new GridPainter(this.grid, layout, area).paint(this.starts, viewport.activeIndex));
    Object.assign(viewport, { scale: layout.scale, left: area.left, top: area.top });
    this.callbacks.onViewportChange();
  }

  /** Scrolls by the least distance that shows the cell at `index` and its neighbours. */
  private scrollToCell(index: number): void {
    const { scroller } = this;
    const { cell, header } = this.layout;
    const { x, y } = this.layout.locateCell(index);
    scroller.scrollTo(
      clamp(scroller.scrollLeft, x + 2 * cell.width - scroller.clientWidth, x - header.width - cell.width),
      clamp(scroller.scrollTop, y + 2 * cell.height - scroller.clientHeight, y - header.height - cell.height),
    );
  }

  /** Returns the pointer's location. Like every `Point` here, it is relative to the scroller's top left corner. */
  private getPointer({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.scroller.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  private locateCentre(index: number): Point {
    const [{ x, y }, { width, height }] = [this.layout.locateCell(index), this.layout.cell];
    return { x: x + width / 2 - this.scroller.scrollLeft, y: y + height / 2 - this.scroller.scrollTop };
  }

  /** Returns the index of the cell that is visible at `point`. The headers and the scroll bars cover cells. */
  private findCell({ x, y }: Point): number | undefined {
    const { scroller, layout } = this;
    const isVisible =
      x >= layout.header.width && x < scroller.clientWidth && y >= layout.header.height && y < scroller.clientHeight;
    return isVisible ? layout.findCell(x + scroller.scrollLeft, y + scroller.scrollTop) : undefined;
  }

  private showTooltip(index: number | undefined, { x, y }: Point): void {
    const { tooltip, grid, scroller } = this;
    const label = index === undefined ? undefined : getLabel(grid, index);
    tooltip.hidden = !label;
    scroller.classList.toggle("clickable", !!label && grid.positionTemplate.length > 0);
    if (index === undefined || !label) {
      return;
    }
    const { row, column } = getCoordinates(grid, index);
    const formatCoordinate = (title: string, name: string) => (title === "" ? name : `${title} = ${name}`);
    const coordinates = [formatCoordinate(grid.rowTitle, row), formatCoordinate(grid.columnTitle, column)];
    tooltip.replaceChildren(`${coordinates.filter(Boolean).join(", ")}: `, createElement("b", {}, label.text));
    const { left, top } = scroller.getBoundingClientRect();
    tooltip.style.left = "0";
    const maxLeft = document.documentElement.clientWidth - tooltip.offsetWidth - 2;
    tooltip.style.left = `${clamp(left + x + TOOLTIP_OFFSET, 0, maxLeft)}px`;
    tooltip.style.top = `${top + y + TOOLTIP_OFFSET}px`;
  }

  private openCell(index: number | undefined): void {
    const { grid } = this;
    if (index !== undefined && getLabel(grid, index) && grid.positionTemplate.length > 0) {
      const coordinates = getCoordinates(grid, index);
      const parts = grid.positionTemplate.map((part) => (typeof part === "string" ? coordinates[part] : part.text));
      this.viewport.activeIndex = index;
      this.callbacks.onOpenPosition(parts.join(""));
    }
  }

  private handleKey(event: KeyboardEvent): void {
    const { viewport } = this;
    const { columnCount } = this.layout;
    const offset = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columnCount, ArrowDown: columnCount }[event.key];
    if (event.key === "Enter") {
      this.openCell(viewport.activeIndex);
    } else if (offset !== undefined) {
      event.preventDefault();
      if (this.grid.cells[viewport.activeIndex + offset] !== undefined) {
        viewport.activeIndex += offset;
      }
      this.scrollToCell(viewport.activeIndex);
      this.paint();
      this.showTooltip(viewport.activeIndex, this.locateCentre(viewport.activeIndex));
    }
  }
}

function setSize(element: HTMLElement, { width, height }: Size): void {
  Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
}
