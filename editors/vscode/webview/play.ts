import type { Cell, MoveOption, PlayState } from "../src/protocol";
import { filterOptions, renderBoard, type Selection } from "./board";
import { type Child, createCheckbox, createElement, renderProse, replaceContent } from "./dom";
import { ALL_SIDES, type Game, type PageState } from "./state";
import { translate } from "./text";

/** The user's move stays on the board for this long before the solver replies. */
const REPLY_DELAY_MS = 400;
const RESULT_SYMBOLS: Record<Cell["tone"], string> = { win: "✓", loss: "✗", draw: "=", unknown: "?", plain: "" };

/** Removes the moves of `game` that an edit has changed or made illegal. Returns whether there were any. */
export function removeStaleMoves(game: Game, { history }: PlayState): boolean {
  const staleIndex = game.moves.findIndex((move, index) => move.played !== history[index]?.[1]);
  return staleIndex >= 0 && game.moves.splice(staleIndex).length > 0;
}

/** A game against the solver. The only state is the `Game`: the server derives each position from its moves. */
export class PlayView {
  private replyTimer?: number;

  constructor(
    private readonly state: PageState,
    private readonly requestView: () => void,
  ) {}

  /** Plays the solver's move after `REPLY_DELAY_MS`, if it is the solver's turn in `playState`. */
  scheduleReply(game: Game, playState: PlayState): void {
    this.cancelReply();
    if (game.side === undefined || game.side >= playState.players.length) {
      game.side = playState.mover ?? 0;
    }
    const best = playState.choices.find((option) => option.index === playState.best);
    if (best && !isUserTurn(game, playState)) {
      this.replyTimer = setTimeout(() => this.playMove(game, playState, best, false), REPLY_DELAY_MS);
    }
  }

  cancelReply(): void {
    clearTimeout(this.replyTimer);
  }

  /** The controls need no position, so they also work while the server refuses one. */
  renderControls(game: Game, players: string[]): HTMLElement[] {
    const update = (change: () => void) => {
      change();
      this.requestView();
    };
    const createOption = (name: string, side: number) =>
      createElement("option", { value: String(side), selected: side === game.side }, name);
    const sides = createElement("select", { id: "side" }, ...players.map(createOption));
    sides.append(createOption(translate("every side"), ALL_SIDES));
    sides.onchange = () => update(() => (game.side = Number(sides.value)));
    const undo = () =>
      game.moves.splice(
        Math.max(
          0,
          game.moves.findLastIndex((move) => move.isByUser),
        ),
      );
    const canUndo = game.moves.some((move) => move.isByUser);
    const restart = () => (game.moves = []);
    return [
      ...(players.length > 0 ? [createElement("label", {}, translate("You play"), sides)] : []),
      createElement("button", { id: "undo", disabled: !canUndo, onclick: () => update(undo) }, translate("Undo")),
      createElement("button", { id: "again", onclick: () => update(restart) }, translate("Start again")),
      createCheckbox("results", translate("Show results"), this.state.showsResults, (isChecked) =>
        update(() => (this.state.showsResults = isChecked)),
      ),
    ];
  }

  render(game: Game, playState: PlayState): HTMLElement {
    const container = createElement("div", { className: "play" });
    const onSelect = (selection: Selection) => {
      const children = this.renderPosition(game, playState, selection, onSelect);
      replaceContent(container, [createElement("div", {}, ...children)]);
    };
    onSelect({});
    return container;
  }

  private renderPosition(
    game: Game,
    playState: PlayState,
    selection: Selection,
    onSelect: (selection: Selection) => void,
  ): Child[] {
    const { board, history, caption, verdict } = playState;
    const { showsResults } = this.state;
    const options = isUserTurn(game, playState) ? playState.choices : [];
    const player = playState.players[playState.mover ?? -1];
    const formatMove = (played: string, position: string) =>
      createElement("code", {}, board || played === position ? played : `${played} → ${position}`);

    const renderButton = (option: MoveOption, kind: string, ...content: Child[]) => {
      const title = showsResults ? `${option.played}: ${option.result.text}` : option.played;
      const className = `${kind} ${showsResults ? option.result.tone : "plain"}`;
      const onclick = () => this.playMove(game, playState, option, true);
      const id = `${kind}-${option.index}`;
      return createElement("button", { id, className, title, ariaLabel: title, onclick }, ...content);
    };
    const renderMoveButton = (option: MoveOption, piece: Node | string) => {
      const symbol = showsResults && createElement("span", { className: "symbol" }, RESULT_SYMBOLS[option.result.tone]);
      return renderButton(option, "cell", piece, symbol);
    };
    const renderListedMove = (option: MoveOption) => {
      const result = showsResults && `${RESULT_SYMBOLS[option.result.tone]} ${option.result.text}`;
      return renderButton(
        option,
        "choice",
        formatMove(option.played, option.position),
        createElement("span", {}, result),
      );
    };
    const renderPastMove = ([mover, played, position]: PlayState["history"][number]) =>
      createElement("li", {}, `${mover}: `, formatMove(played, position));

    const lastMove = history.at(-1);
    const lastMoveText = lastMove && translate("Last move, by {0}: `{1}`", lastMove[0], lastMove[1]);
    const formatTurn = (name: string) =>
      isUserTurn(game, playState) ? translate("Your move, as {0}", name) : translate("{0} is moving…", name);
    return [
      board
        ? renderBoard(board, options, selection, { onSelect, renderMoveButton })
        : createElement("p", { className: "position" }, playState.position),
      !!lastMoveText && createElement("p", { id: "last-move" }, ...renderProse(lastMoveText)),
      (showsResults || !player) && createElement("p", { id: "verdict", role: "status" }, ...renderProse(verdict.text)),
      !!player && createElement("h2", {}, formatTurn(player)),
      createElement("div", { className: "choices" }, ...filterOptions(options, selection).map(renderListedMove)),
      caption !== null && createElement("p", { className: "faint" }, ...renderProse(caption)),
      history.length > 0 && createElement("h2", {}, translate("Moves so far")),
      createElement("ol", { className: "history" }, ...history.map(renderPastMove)),
    ];
  }

  private playMove(game: Game, { history }: PlayState, { index, played }: MoveOption, isByUser: boolean): void {
    // After Undo or Start again, the position on the page is stale until the server replies.
    if (game.moves.length >= history.length) {
      // A second click before the next position arrives replaces the first.
      game.moves.splice(history.length, Infinity, { index, played, isByUser });
      this.requestView();
    }
  }
}

function isUserTurn({ side }: Game, { mover, best }: PlayState): boolean {
  return side === ALL_SIDES || mover === side || best === null;
}
