// A board on which a move is made by clicking its source cell and then its target cell.
import type { Board, BoardMove, MoveOption } from "../src/protocol";
import { createElement } from "./dom";
import { renderPiece, renderPieceLegend } from "./pieces";
import { translate } from "./text";

/** The cells clicked so far. `target` is set only if several moves have the same source and target. */
export interface Selection {
  source?: number;
  target?: number;
}

export interface BoardCallbacks {
  onSelect: (selection: Selection) => void;
  /** Returns a button that plays `option`. */
  renderMoveButton: (option: MoveOption, piece: Node | string) => HTMLElement;
}

type BoardOption = MoveOption & BoardMove;

/** Returns the `options` that agree with the cells in `selection`. */
export function filterOptions(options: MoveOption[], { source, target }: Selection): MoveOption[] {
  return options.filter(
    (option) => source === undefined || (option.source === source && (target ?? option.target) === option.target),
  );
}

export function renderBoard(
  board: Board,
  options: MoveOption[],
  selection: Selection,
  { onSelect, renderMoveButton }: BoardCallbacks,
): HTMLElement {
  const { rows, columns, cells, pieces, lastMove } = board;
  const boardOptions = options.filter((option) => option.source !== null);
  const bySource = groupOptions(boardOptions, "source");
  const byTarget = groupOptions(bySource.get(selection.source ?? -1) ?? [], "target");

  const renderContent = (index: number): Node | string => {
    const text = cells[index] ?? "";
    const piece = pieces.includes(text) ? renderPiece(text, pieces) : text;
    const [starting = [], ending = []] = [bySource.get(index), byTarget.get(index)];
    const [only, ...others] = ending.length > 0 ? ending : starting;
    if (!only) {
      return piece;
    }
    if (others.length === 0 && (ending.length > 0 || !only.isSlide)) {
      return renderMoveButton(only, piece);
    }
    const isSelected = selection.source === index;
    const next = ending.length > 0 ? { ...selection, target: index } : isSelected ? {} : { source: index };
    const cell = [rows[Math.floor(index / columns.length)], columns[index % columns.length]].filter(Boolean).join(", ");
    const title = text === "" ? translate("Cell {0}", cell) : translate("{0} on {1}", text, cell);
    const properties = { className: "cell", title, ariaLabel: title, ariaPressed: String(isSelected) };
    return createElement("button", { ...properties, onclick: () => onSelect(next) }, piece);
  };

  const renderCell = (index: number) => {
    const content = renderContent(index);
    if (content instanceof HTMLButtonElement) {
      content.id = `cell-${index}`;
    }
    const cell = createElement("td", {}, content);
    cell.dataset.index = String(index);
    cell.classList.toggle("selected", selection.source === index);
    cell.classList.toggle("target", byTarget.has(index));
    cell.classList.toggle("changed", lastMove?.changes.includes(index) ?? false);
    if (lastMove?.isSlide && lastMove.source === index && cells[index] === "") {
      cell.append(renderArrow(lastMove, columns.length));
    }
    return cell;
  };

  const renderRow = (name: string, row: number) =>
    createElement(
      "tr",
      {},
      createElement("th", { scope: "row" }, name),
      ...columns.map((_, column) => renderCell(row * columns.length + column)),
    );
  const headers = ["", ...columns].map((name) => createElement("th", { scope: "col" }, name));
  const table = createElement(
    "table",
    { className: "board", ariaLabel: translate("Board") },
    createElement("tr", {}, ...headers),
    ...rows.map(renderRow),
  );
  table.style.setProperty("--column-count", String(columns.length));
  const help = getHelp(boardOptions, selection);
  return createElement(
    "div",
    { onkeydown: ({ key }) => (key === "Escape" ? onSelect({}) : undefined) },
    createElement("div", { className: "wide" }, table),
    renderPieceLegend(pieces),
    help !== undefined && createElement("p", { id: "board-help", className: "faint" }, help),
  );
}

function getHelp(options: BoardOption[], { source, target }: Selection): string | undefined {
  if (source !== undefined) {
    return target === undefined
      ? translate("Now click where the move ends.")
      : translate("Several moves join these cells. Choose one below.");
  }
  return options.some((option) => option.isSlide) ? translate("Click a piece, then its target.") : undefined;
}

function groupOptions(options: BoardOption[], key: "source" | "target"): Map<number, BoardOption[]> {
  const groups = new Map<number, BoardOption[]>();
  for (const option of options) {
    groups.set(option[key], [...(groups.get(option[key]) ?? []), option]);
  }
  return groups;
}

/** Returns an arrow that points from the source of `move` to its target. */
function renderArrow({ source, target }: BoardMove, columnCount: number): HTMLElement {
  const rowOffset = Math.floor(target / columnCount) - Math.floor(source / columnCount);
  const arrow = createElement("span", { className: "arrow", ariaHidden: "true" }, "→");
  arrow.style.rotate = `${Math.atan2(rowOffset, (target % columnCount) - (source % columnCount))}rad`;
  return arrow;
}
