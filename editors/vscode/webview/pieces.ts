// The appearance of pieces. The kinds of one game differ in both shape and colour.
import { createElement } from "./dom";

/** Paths in a box of 24 by 24: a circle, a square, a diamond, a hexagon, a triangle and a cross. */
const SHAPES = [
  "M1 12a11 11 0 1 0 22 0a11 11 0 1 0-22 0z",
  "M2.5 2.5h19v19h-19z",
  "M12 .5 23.5 12 12 23.5.5 12z",
  "M6.5 2h11l6 10-6 10h-11l-6-10z",
  "M12 0 23.5 20.5H.5z",
  "M7 1h10v6h6v10h-6v6H7v-6H1V7h6z",
];

/** A piece whose name matches `name` gets that colour. The others get the unused colours, in this order. */
const COLOURS = [
  { name: /^(blue|син(ий|яя|ие))$/i, fill: "#0b6bcb", text: "#fff" },
  { name: /^orange$/i, fill: "#f59e2e", text: "#000" },
  { name: /^(green|зел[её]н(ый|ая|ые))$/i, fill: "#0a7d55", text: "#fff" },
  { name: /^purple$/i, fill: "#9a3d9e", text: "#fff" },
  { name: /^(yellow|ж[её]лт(ый|ая|ые))$/i, fill: "#f2dc4b", text: "#000" },
  { name: /^(red|красн(ый|ая|ые))$/i, fill: "#cf2a2a", text: "#fff" },
  { name: /^(white|бел(ый|ая|ые))$/i, fill: "#fafafa", text: "#000" },
  { name: /^(black|ч[её]рн(ый|ая|ые))$/i, fill: "#161616", text: "#fff" },
];
const MAX_MARK_LENGTH = 2;

/** Returns the piece `name`, which is one of `pieces`, marked with its name or with its initial. */
export function renderPiece(name: string, pieces: string[]): HTMLElement {
  const findColour = (piece: string) => COLOURS.find((colour) => colour.name.test(piece));
  const unusedColours = COLOURS.filter((colour) => !pieces.some((piece) => findColour(piece) === colour));
  const unnamedIndex = pieces.filter((piece) => !findColour(piece)).indexOf(name);
  const colour = findColour(name) ?? unusedColours[unnamedIndex % unusedColours.length];

  const namespace = "http://www.w3.org/2000/svg";
  const [svg, path] = [document.createElementNS(namespace, "svg"), document.createElementNS(namespace, "path")];
  svg.setAttribute("viewBox", "-1 -1 26 26");
  svg.ariaHidden = "true";
  path.setAttribute("d", SHAPES[pieces.indexOf(name) % SHAPES.length] ?? "");
  path.setAttribute("fill", colour?.fill ?? "none");
  svg.append(path);
  const mark = name.length <= MAX_MARK_LENGTH ? name : (Array.from(name)[0] ?? "");
  const piece = createElement("span", { className: "piece", role: "img", ariaLabel: name }, svg);
  piece.append(createElement("span", {}, /[\p{L}\p{N}]/u.test(mark) && mark));
  piece.style.color = colour?.text ?? "";
  return piece;
}

/** Returns a legend of the `pieces`, or `null` if each is marked with its whole name. */
export function renderPieceLegend(pieces: string[]): HTMLElement | null {
  const renderItem = (name: string) => createElement("span", {}, renderPiece(name, pieces), name);
  const isNeeded = pieces.some((name) => name.length > MAX_MARK_LENGTH);
  return isNeeded ? createElement("div", { className: "row piece-legend" }, ...pieces.map(renderItem)) : null;
}
