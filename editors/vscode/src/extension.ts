import * as vscode from "vscode";
import { openExample } from "./examples";
import { registerHintRefresh } from "./hints";
import { translate } from "./locale";
import { registerPanel } from "./panel-commands";
import { LANGUAGE_ID, Server } from "./server";
import { registerStatusItem } from "./status";
import { createWorksheet } from "./worksheet";

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server(context);
  activeServer = server;

  const commands: Record<string, () => unknown> = {
    newFromExample: () => openExample(context),
    createWorksheet: withGameEditor(({ document }) => createWorksheet(server, document)),
    stop: withGameEditor(({ document }) => server.request("stop", document, {})),
    solve: withGameEditor(({ document }) => server.request("solve", document, {})),
    restart: () => server.restart(),
  };

  context.subscriptions.push(
    server,
    registerPanel(context, server),
    registerStatusItem(server),
    registerHintRefresh(server),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`gamespec.${name}`, run)),
  );
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}

/** Returns a command that calls `action` with the active game editor, or else with a visible one. */
function withGameEditor(action: (editor: vscode.TextEditor) => unknown): () => unknown {
  return () => {
    const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
    const editor = editors.find((candidate) => candidate?.document.languageId === LANGUAGE_ID);
    return editor ? action(editor) : vscode.window.showInformationMessage(translate("Open a .game file first."));
  };
}
