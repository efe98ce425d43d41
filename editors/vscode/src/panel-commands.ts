// Opens the panel on a command, and restores it after a window reload.
import * as vscode from "vscode";
import { translate } from "./locale";
import { type DocumentPosition, Panel } from "./panel";
import type { Cursor, RestoredState, Tab } from "./protocol";
import { LANGUAGE_ID, type Server } from "./server";

const VIEW_TYPE = "gamespec.panel";
const DOCUMENT_START = { line: 0, character: 0 };

export function registerPanel(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  let panel: Panel | undefined;
  let lastEditor = vscode.window.activeTextEditor;

  const attachPanel = (webviewPanel: vscode.WebviewPanel, isFollowing: boolean) => {
    const attached = new Panel(webviewPanel, vscode.Uri.joinPath(context.extensionUri, "dist"), server, isFollowing);
    webviewPanel.onDidDispose(() => (panel = panel === attached ? undefined : panel));
    panel = attached;
    return attached;
  };

  const createPanel = () => {
    const options = { retainContextWhenHidden: true };
    return attachPanel(
      vscode.window.createWebviewPanel(VIEW_TYPE, "gamespec", vscode.ViewColumn.Beside, options),
      true,
    );
  };

  const showPanel = async (cursor: DocumentPosition | undefined, tab?: Tab) => {
    if (!cursor) {
      void vscode.window.showInformationMessage(translate("Open a .game file first."));
      return;
    }
    if (!panel) {
      // VS Code restores a panel in a background tab only when it is shown, so that one is replaced.
      await vscode.window.tabGroups.close(listTabs().filter(isPanelTab));
    }
    const shown = panel ?? createPanel();
    shown.setCursor(cursor, tab);
    shown.reveal();
  };

  /** Prefers the active editor, then a visible one, the panel's document, the last active game, and any open tab. */
  const findCursor = async (): Promise<DocumentPosition | undefined> => {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const tabUris = listTabs().flatMap(({ input }) => (input instanceof vscode.TabInputText ? [input.uri] : []));
    const gameUri = tabUris.find(
      (uri) => findOpenDocument(uri)?.languageId === LANGUAGE_ID || uri.path.endsWith(".game"),
    );
    return (
      [activeTextEditor, ...visibleTextEditors].map(getGameCursor).find(Boolean) ??
      panel?.getCursor() ??
      getGameCursor(lastEditor) ??
      (gameUri && (await openCursor({ uri: gameUri.toString(), position: DOCUMENT_START })))
    );
  };

  const restorePanel = async (webviewPanel: vscode.WebviewPanel, state: RestoredState | undefined) => {
    const cursor = (state?.cursor && (await openCursor(state.cursor))) ?? (await findCursor());
    if (cursor && !panel) {
      attachPanel(webviewPanel, state?.isFollowing ?? true).setCursor(cursor);
    } else {
      webviewPanel.dispose();
    }
  };

  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor((editor) => (lastEditor = getGameCursor(editor) ? editor : lastEditor)),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, { deserializeWebviewPanel: restorePanel }),
    vscode.commands.registerCommand("gamespec.showPanel", async () => showPanel(await findCursor())),
    vscode.commands.registerCommand("gamespec.play", async () => showPanel(await findCursor(), "Play")),
    // The command of a code lens.
    vscode.commands.registerCommand("gamespec.showPanelAt", async (target: Cursor & { tab: Tab }) =>
      showPanel(await openCursor(target), target.tab),
    ),
  );
}

function getGameCursor(editor: vscode.TextEditor | undefined): DocumentPosition | undefined {
  const isGame = editor?.document.languageId === LANGUAGE_ID && !editor.document.isClosed;
  return isGame ? { document: editor.document, position: editor.selection.active } : undefined;
}

/** Loads the document at `uri` without showing it. Returns `undefined` if it no longer exists. */
async function openCursor({ uri, position }: Cursor): Promise<DocumentPosition | undefined> {
  return vscode.workspace.openTextDocument(vscode.Uri.parse(uri)).then(
    (document) => ({ document, position }),
    () => undefined,
  );
}

function findOpenDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}

function listTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

function isPanelTab({ input }: vscode.Tab): boolean {
  return input instanceof vscode.TabInputWebview && input.viewType.endsWith(VIEW_TYPE);
}
