// The panel's page: the header, the requests to the server, and the display of its replies.
import type { FromPage, PlayState, Reply, Section, Tab, ToPage, View, ViewRequest } from "../src/protocol";
import { createCheckbox, createElement, renderProse, replaceContent } from "./dom";
import { GridView } from "./grid";
import { releasePictures } from "./picture";
import { PlayView, removeStaleMoves } from "./play";
import { renderSection } from "./sections";
import {
  createViewport,
  getRoot,
  isInProgress,
  openSession,
  type PageState,
  type Session,
  setClickedPosition,
  setRoot,
} from "./state";
import { translate } from "./text";
import { TreeView } from "./tree";

type ServerState = Extract<ToPage, { type: "state" }>["state"];

/** In these states the server has no results to draw. */
const BLOCKING_NOTICES: Partial<Record<ServerState, string>> = {
  solving: translate("Solving…"),
  stopped: translate("Solving was stopped. Run “gamespec: Solve again” to go on."),
  failed: translate("The gamespec server has failed."),
  closed: translate("The file is closed."),
};
const TAB_TITLES: Record<Tab, string> = {
  Table: translate("Table"),
  Tree: translate("Tree"),
  Play: translate("Play"),
  Picture: translate("Picture"),
};
const SAVE_DELAY_MS = 200;
const RESIZE_DELAY_MS = 150;

const extension = acquireVsCodeApi<PageState>();
const state: PageState = extension.getState() ?? { tab: "Table", isFollowing: true, showsResults: true, sessions: [] };
const treeView = new TreeView(requestView);
const playView = new PlayView(state, requestView);

/** Unset if the file has no block. */
let session: Session | undefined;
let offeredTabs: Tab[] = [];
let serverState: ServerState = "solving";
let lastRequestId = 0;
/** The players of the game that is shown. */
let players: string[] = [];
/** Everything that `content` and `controls` depend on, as JSON. Equal input is not drawn again. */
const drawnKeys = { content: "", controls: "" };
let unmountCallbacks: (() => void)[] = [];

const tabList = createElement("div", { className: "tabs", role: "tablist" });
const blockName = createElement("code", { id: "block" });
const fromInput = createElement("input", { id: "from", placeholder: translate("the start"), spellcheck: false });
const fromLabel = createElement("label", { className: "from" }, translate("from"), fromInput);
const saveButton = createElement("button", { id: "save", disabled: true }, translate("Save as SVG"));
const notice = createElement("div", { id: "notice", role: "status" });
const controls = createElement("div", { className: "row" });
const content = createElement("main", { role: "tabpanel", tabIndex: -1 });
const followLabel = createCheckbox("follow", translate("Follow the cursor"), state.isFollowing, (isFollowing) => {
  state.isFollowing = isFollowing;
  saveState();
  sendMessage({ type: "follow", isFollowing });
});
content.dataset.placeholder = translate("Drawing…");
document.body.append(
  createElement(
    "header",
    {},
    createElement("div", { className: "row" }, tabList, saveButton),
    createElement("div", { className: "row" }, blockName, fromLabel, followLabel),
  ),
  controls,
  notice,
  content,
);

fromInput.onchange = () => {
  if (session) {
    setRoot(session, fromInput.value.trim(), state.tab === "Play");
    requestView();
  }
};
saveButton.onclick = () => session && sendMessage({ type: "save", request: buildRequest(session) });
// VS Code names its theme in the body's class.
new MutationObserver(requestView).observe(document.body, { attributeFilter: ["class"] });
// The server lays out the plots of the Picture tab for the width of the page.
window.onresize = debounce(() => state.tab === "Picture" && requestView(), RESIZE_DELAY_MS);
window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => handleMessage(data));
const saveStateLater = debounce(saveState, SAVE_DELAY_MS);
sendMessage({ type: "ready" });

function sendMessage(message: FromPage): void {
  extension.postMessage(message);
}

function saveState(): void {
  extension.setState(state);
}

function debounce(callback: () => unknown, delayMs: number): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(callback, delayMs);
  };
}

function handleMessage(message: ToPage): void {
  switch (message.type) {
    case "location":
      handleLocation(message);
      break;
    case "state":
      // Opening another file closes a file in a preview tab, which must not interrupt its game.
      if (message.state === "closed" && serverState !== "closed" && session && isInProgress(session.game)) {
        sendMessage({ type: "reopen" });
      }
      serverState = message.state;
      requestView();
      break;
    case "reply":
      if (message.id === lastRequestId && session) {
        showReply(session, message.reply);
      }
  }
}

/** `tab` is set if a command or a code lens sent the location, and unset if the cursor did. */
function handleLocation({ cursor, location, tab }: Extract<ToPage, { type: "location" }>): void {
  const previous = { session, tab: state.tab, root: session && getRoot(session, state.tab), count: offeredTabs.length };
  state.cursor = cursor;
  session = location ? openSession(state, cursor.uri, location.block) : undefined;
  // A tab is offered for as long as the block is shown, or it would appear and disappear while a rule is typed.
  offeredTabs = [...new Set([...(session === previous.session ? offeredTabs : []), ...(location?.tabs ?? [])])];
  const requestedTab = tab ?? state.tab;
  state.tab = offeredTabs.includes(requestedTab) ? requestedTab : (offeredTabs[0] ?? state.tab);
  if (session && location) {
    if (location.from !== null && (tab || location.from !== session.cursorPosition)) {
      // A game in progress ends only when Play is chosen on another position.
      setRoot(session, location.from, tab === "Play" && location.from !== session.from);
    }
    session.cursorPosition = location.from;
  }
  const root = session && getRoot(session, state.tab);
  if (session !== previous.session || state.tab !== previous.tab || root !== previous.root) {
    selectTab(state.tab);
  } else if (offeredTabs.length > previous.count) {
    renderTabs();
  }
  saveStateLater();
}

function renderTabs(): void {
  const renderTab = (tab: Tab) =>
    createElement(
      "button",
      { id: `tab-${tab}`, role: "tab", ariaSelected: String(tab === state.tab), onclick: () => selectTab(tab) },
      TAB_TITLES[tab],
    );
  replaceContent(tabList, offeredTabs.map(renderTab));
}

function selectTab(tab: Tab): void {
  state.tab = tab;
  renderTabs();
  blockName.textContent = session?.block ?? "";
  fromInput.value = session ? getRoot(session, tab) : "";
  fromLabel.hidden = tab === "Picture";
  saveButton.hidden = tab === "Play";
  saveButton.disabled = true;
  players = [];
  drawnKeys.content = drawnKeys.controls = "";
  unmountContent();
  content.replaceChildren();
  requestView();
}

function openTree(position: string): void {
  if (session) {
    setClickedPosition(session, position);
    selectTab("Tree");
  }
}

function buildRequest(current: Session): ViewRequest {
  const { tab } = state;
  const views: Record<Tab, View> = {
    Table: { tab: "Table" },
    Picture: { tab: "Picture" },
    Tree: { tab: "Tree", proof: current.tree.isProof, open: current.tree.openPaths },
    Play: { tab: "Play", path: current.game.moves.map((move) => move.index) },
  };
  return { block: current.block, from: getRoot(current, tab), dark: isDarkTheme(), view: views[tab] };
}

function isDarkTheme(): boolean {
  return !document.body.matches(".vscode-light, .vscode-high-contrast-light");
}

function requestView(): void {
  lastRequestId += 1;
  playView.cancelReply();
  saveState();
  renderControls();
  const blockingNotice = BLOCKING_NOTICES[serverState];
  if (blockingNotice) {
    showNotice([blockingNotice]);
  } else if (session) {
    content.ariaBusy = "true";
    sendMessage({ type: "view", id: lastRequestId, request: { ...buildRequest(session), width: content.clientWidth } });
  } else {
    showNotice([translate("There is no game in this file yet.")]);
  }
}

function renderControls(): void {
  const game = session?.game;
  const key = JSON.stringify([state.tab, players, game?.from, game?.side, game && isInProgress(game)]);
  if (key === drawnKeys.controls) {
    return;
  }
  drawnKeys.controls = key;
  if (session && state.tab === "Play") {
    replaceContent(controls, playView.renderControls(session.game, players));
  } else {
    replaceContent(controls, session && state.tab === "Tree" ? treeView.renderControls(session) : []);
  }
}

function showReply(current: Session, reply: Reply): void {
  if (reply.kind === "refusal") {
    showNotice(reply.reasons);
  } else if (reply.kind === "turn") {
    showPlayState(current, reply);
  } else if (reply.kind === "sections") {
    showNotice([]);
    saveButton.disabled = false;
    if (updateContentKey([reply, isDarkTheme()])) {
      showSections(current, reply.sections);
    }
  }
}

function showPlayState({ game }: Session, playState: PlayState): void {
  if (removeStaleMoves(game, playState)) {
    requestView();
    return;
  }
  showNotice([]);
  players = playState.players;
  playView.scheduleReply(game, playState);
  renderControls();
  if (updateContentKey([playState, game.from, game.side, state.showsResults])) {
    replaceContent(content, [playView.render(game, playState)]);
  }
}

function showSections(current: Session, sections: Section[]): void {
  unmountContent();
  const mountCallbacks: (() => void)[] = [];
  const elements = sections.map((section) => {
    if (section.type === "tree") {
      mountCallbacks.push(() => treeView.mount());
      return treeView.render(section, current, JSON.stringify([getRoot(current, "Tree"), current.tree.isProof]));
    }
    if (section.type === "grid") {
      const viewport = state.tab === "Table" ? current.viewport : createViewport();
      const gridView = new GridView(section, viewport, { onOpenPosition: openTree, onViewportChange: saveStateLater });
      mountCallbacks.push(() => unmountCallbacks.push(gridView.mount()));
      return gridView.element;
    }
    return renderSection(section, openTree);
  });
  replaceContent(content, elements);
  mountCallbacks.forEach((mount) => mount());
}

function unmountContent(): void {
  unmountCallbacks.forEach((unmount) => unmount());
  unmountCallbacks = [];
  releasePictures();
}

/** Records `input` as what the content shows. Returns whether it differs from the last. */
function updateContentKey(input: unknown[]): boolean {
  const previousKey = drawnKeys.content;
  drawnKeys.content = JSON.stringify(input);
  return drawnKeys.content !== previousKey;
}

/** Shows `lines` above the content. While there are any, the content is from an older text and is disabled. */
function showNotice(lines: string[]): void {
  content.ariaBusy = "false";
  content.inert = lines.length > 0;
  saveButton.disabled ||= content.inert;
  const outdated = content.inert && content.hasChildNodes() ? [translate("What you see below is outdated.")] : [];
  notice.replaceChildren(...[...lines, ...outdated].map((line) => createElement("p", {}, ...renderProse(line))));
}
