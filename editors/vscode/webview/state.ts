// The page's persistent state. VS Code stores it as JSON, and returns it after a window reload.
import type { Path, RestoredState, Tab } from "../src/protocol";

const MAX_SESSION_COUNT = 50;

export interface PageState extends RestoredState {
  tab: Tab;
  showsResults: boolean;
  /** The most recently shown block comes last. */
  sessions: Session[];
}

/** What the user has done in one block of one file. */
export interface Session {
  uri: string;
  block: string;
  /** The position that was typed, or that the cursor was last on. Empty for the block's starts. */
  from: string;
  /** The position that the cursor is on. The cursor changes `from` only when this changes. */
  cursorPosition: string | null;
  /** The position that was clicked in the table. It replaces `from` in the Tree tab. */
  clickedPosition: string | null;
  viewport: Viewport;
  tree: { isProof: boolean; openPaths: Path[] | null };
  game: Game;
}

/** The zoom and the scroll offsets of a grid. They apply only to the grid that `gridKey` identifies. */
export interface Viewport {
  gridKey?: string;
  scale: number;
  left: number;
  top: number;
  /** The index of the cell that has the keyboard focus. */
  activeIndex: number;
}

export interface Game {
  from: string;
  moves: { index: number; played: string; isByUser: boolean }[];
  /** The index of the user's player, or `ALL_SIDES`. Unset until the first position arrives. */
  side?: number;
}

export const ALL_SIDES = -1;

export function createViewport(): Viewport {
  return { scale: 1, left: 0, top: 0, activeIndex: 0 };
}

export function createSession(uri: string, block: string): Session {
  return {
    uri,
    block,
    from: "",
    cursorPosition: null,
    clickedPosition: null,
    viewport: createViewport(),
    tree: { isProof: false, openPaths: null },
    game: { from: "", moves: [] },
  };
}

/** Returns the session of `block` in `uri`, which is created if necessary and becomes the most recent. */
export function openSession(state: PageState, uri: string, block: string): Session {
  const session = state.sessions.find((other) => other.uri === uri && other.block === block);
  const opened = session ?? createSession(uri, block);
  const others = state.sessions.filter((other) => other !== session);
  if (others.length >= MAX_SESSION_COUNT) {
    const idleIndex = others.findIndex((other) => !isInProgress(other.game));
    others.splice(Math.max(idleIndex, 0), 1);
  }
  state.sessions = [...others, opened];
  return opened;
}

export function isInProgress(game: Game): boolean {
  return game.moves.some((move) => move.isByUser);
}

/** Returns the position that `tab` starts from. */
export function getRoot(session: Session, tab: Tab): string {
  switch (tab) {
    case "Tree":
      return session.clickedPosition ?? session.from;
    case "Play":
      return session.game.from;
    default:
      return session.from;
  }
}

/** Starts all tabs from `position`. A game in progress is kept unless `replacesGame` is true. */
export function setRoot(session: Session, position: string, replacesGame: boolean): void {
  if (getRoot(session, "Tree") !== position) {
    session.tree.openPaths = null;
  }
  session.from = position;
  session.clickedPosition = null;
  setGameRoot(session, position, replacesGame);
}

/** Starts the tree from `position`, and the game too unless it is in progress. The table stays as it is. */
export function setClickedPosition(session: Session, position: string): void {
  session.clickedPosition = position;
  session.tree.openPaths = null;
  setGameRoot(session, position, false);
}

function setGameRoot(session: Session, position: string, replacesGame: boolean): void {
  if (session.game.from !== position && (replacesGame || !isInProgress(session.game))) {
    session.game = { from: position, moves: [] };
  }
}
