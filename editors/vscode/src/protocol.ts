// The server's extensions to the Language Server Protocol (the Rust types are in crates/analysis/src/panel), and the
// messages between the extension and the panel's page.

export type State = "solving" | "solved" | "overLimit" | "incomplete" | "errors" | "stopped" | "failed";

/** The `gamespec/status` notification. */
export interface Status {
  uri: string;
  version: number;
  state: State;
  positions: number | null;
}

export interface TextPosition {
  line: number;
  character: number;
}

/** The `gamespec/NAME` requests. Each also takes a `textDocument`. */
export interface Requests {
  locate: { parameters: { position: TextPosition }; result: Location | null };
  view: { parameters: ViewRequest; result: Reply };
  stop: { parameters: object; result: null };
  solve: { parameters: object; result: null };
}

/** The indices of the moves that lead from one position to another. */
export type Path = number[];

export type View =
  { tab: "Table" | "Picture" } | { tab: "Tree"; proof: boolean; open: Path[] | null } | { tab: "Play"; path: Path };

export type Tab = View["tab"];

export interface Location {
  block: string;
  tabs: Tab[];
  /** The game position at the cursor, if there is one. Empty for the block's starts. */
  from: string | null;
}

export interface ViewRequest {
  block: string;
  /** A position or a sum. Empty for the block's starts. The Picture tab ignores it. */
  from: string;
  dark: boolean;
  view: View;
  /** The available width in pixels. With it the reply is `Sections`, and without it one `Picture`. */
  width?: number;
}

export type Reply = Picture | Sections | PlayState | { kind: "refusal"; reasons: string[] };

export interface Picture {
  kind: "picture";
  svg: string;
  nodes: TreeNode[];
}

export interface Sections {
  kind: "sections";
  sections: Section[];
}

export type Section =
  | { type: "heading" | "paragraph" | "caption"; text: string }
  | { type: "bullets"; items: string[] }
  | { type: "picture"; svg: string }
  | TableSection
  | GridSection
  | TreeSection;

export interface TableSection {
  type: "table";
  header: string[];
  rows: Cell[][];
  /** The position of each row. Empty if the rows are not positions. */
  positions: string[];
}

export interface GridSection {
  type: "grid";
  rowTitle: string;
  rows: string[];
  columnTitle: string;
  columns: string[];
  /** The distinct cells. */
  labels: Cell[];
  /** Indices into `labels`, in row-major order. */
  cells: number[];
  /** The indices into `cells` of the starts. */
  starts: number[];
  /** Concatenated, the parts give the position of a cell. Empty if the cells are not positions. */
  positionTemplate: ("row" | "column" | { text: string })[];
  legend: Cell[];
}

export interface TreeSection {
  type: "tree";
  svg: string;
  nodes: TreeNode[];
}

/** The node at index `i` is the SVG element with `data-node="i"`. */
export interface TreeNode {
  path: Path;
  open: boolean;
}

export interface PlayState {
  kind: "turn";
  position: string;
  board: Board | null;
  players: string[];
  /** Null when the game is over. */
  mover: number | null;
  verdict: Cell;
  history: [player: string, played: string, position: string][];
  choices: MoveOption[];
  /** The index of the move that the solver would play. */
  best: number | null;
  caption: string | null;
}

export interface Board {
  rows: string[];
  columns: string[];
  /** In row-major order. */
  cells: string[];
  /** The values that are drawn as pieces, in declaration order. */
  pieces: string[];
  lastMove: BoardMove | null;
}

/** A move as indices into `Board.cells`. */
export interface BoardMove {
  changes: number[];
  /** The first and the second cell to click. Equal if the move changes one cell. */
  source: number;
  target: number;
  /** Whether the piece on `source` moves to `target`. */
  isSlide: boolean;
}

export type MoveOption = {
  index: number;
  played: string;
  position: string;
  /** For the player who makes the move. */
  result: Cell;
} & (BoardMove | { changes: []; source: null });

export interface Cell {
  text: string;
  tone: "plain" | "win" | "loss" | "draw" | "unknown";
}

/** The text that the panel shows. The page stores it, and the extension reads it back after a window reload. */
export interface Cursor {
  uri: string;
  position: TextPosition;
}

export type ToPage =
  | { type: "location"; cursor: Cursor; location: Location | null; tab?: Tab }
  | { type: "state"; state: State | "closed" }
  | { type: "reply"; id: number; reply: Reply };

export type FromPage =
  | { type: "ready" }
  | { type: "reopen" }
  | { type: "follow"; isFollowing: boolean }
  | { type: "view"; id: number; request: ViewRequest }
  | { type: "save"; request: ViewRequest };

/** The part of the page's persistent state that the extension reads. */
export interface RestoredState {
  cursor?: Cursor;
  isFollowing: boolean;
}
