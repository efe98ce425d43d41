import * as vscode from "vscode";
import { LANGUAGE_ID, type Server } from "./server";

/**
 * VS Code debounces inlay hint requests for over a second after an edit, even if the server requests a refresh.
 * A change to the set of providers bypasses that delay, so each new result registers and disposes of a provider.
 */
export function registerHintRefresh(server: Server): vscode.Disposable {
  return server.onDidChange(() => {
    vscode.languages.registerInlayHintsProvider(LANGUAGE_ID, { provideInlayHints: () => [] }).dispose();
  });
}
