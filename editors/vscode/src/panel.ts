import { randomUUID } from "node:crypto";
import { homedir } from "node:os";
import { posix } from "node:path";
import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { getLocale, translate } from "./locale";
import type { FromPage, Tab, TextPosition, ToPage, ViewRequest } from "./protocol";
import { formatError, LANGUAGE_ID, type Server } from "./server";

export interface DocumentPosition {
  document: vscode.TextDocument;
  position: TextPosition;
}

/** Relays messages between the panel's page and the server, and tells the page where the cursor is. */
export class Panel {
  private cursor?: DocumentPosition;
  /** The tab that a command asked for, until the page has received it. */
  private pendingTab?: Tab;
  /** A message that is sent before the page has loaded is lost. */
  private isReady = false;
  /** Whether the page has received the location of `cursor`. */
  private hasLocation = false;
  private isDisposed = false;
  private viewCancellation?: vscode.CancellationTokenSource;
  /** Chains the `locate` requests, so that the page receives locations in the order of the cursor's moves. */
  private locateQueue = Promise.resolve();

  constructor(
    private readonly webviewPanel: vscode.WebviewPanel,
    private readonly distributionUri: vscode.Uri,
    private readonly server: Server,
    private isFollowing: boolean,
  ) {
    webviewPanel.webview.options = { enableScripts: true, localResourceRoots: [distributionUri] };
    const subscriptions = vscode.Disposable.from(
      webviewPanel.webview.onDidReceiveMessage((message: FromPage) => this.handleMessage(message)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.followEditor(textEditor)),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.followEditor(editor)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.refreshIfShown(uri)),
      vscode.workspace.onDidOpenTextDocument((document) => this.adoptIfReopened(document)),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("gamespec.language")) {
          this.loadPage();
        }
      }),
      server.onDidChange((uri) => this.refreshIfShown(uri)),
    );
    webviewPanel.onDidDispose(() => {
      this.isDisposed = true;
      subscriptions.dispose();
      this.viewCancellation?.cancel();
    });
    this.loadPage();
  }

  /** Returns the cursor that the panel shows, unless its document is closed. */
  getCursor(): DocumentPosition | undefined {
    return this.cursor?.document.isClosed === false ? this.cursor : undefined;
  }

  setCursor(cursor: DocumentPosition, tab?: Tab): void {
    this.cursor = cursor;
    this.pendingTab = tab;
    this.sendLocation();
    this.sendState();
  }

  reveal(): void {
    this.webviewPanel.reveal();
  }

  private loadPage(): void {
    this.isReady = false;
    this.webviewPanel.webview.html = renderPage(this.webviewPanel.webview, this.distributionUri);
  }

  private async handleMessage(message: FromPage): Promise<void> {
    switch (message.type) {
      case "ready":
        this.isReady = true;
        this.sendLocation();
        this.sendState();
        break;
      case "reopen":
        if (this.cursor && !this.cursor.document.isUntitled) {
          // If the file is deleted, the page keeps saying that it is closed.
          await vscode.workspace.openTextDocument(this.cursor.document.uri).then(undefined, () => undefined);
        }
        break;
      case "follow":
        this.isFollowing = message.isFollowing;
        break;
      case "view":
        this.viewCancellation?.cancel();
        this.viewCancellation = new vscode.CancellationTokenSource();
        await this.sendView(message.id, message.request, this.viewCancellation.token);
        break;
      case "save":
        await this.savePicture(message.request).catch((error: unknown) =>
          vscode.window.showErrorMessage(translate("The picture was not saved: {0}", formatError(error))),
        );
    }
  }

  private followEditor(editor: vscode.TextEditor | undefined): void {
    if (this.isFollowing && editor?.document.languageId === LANGUAGE_ID) {
      const isSameDocument = editor.document === this.cursor?.document;
      this.cursor = { document: editor.document, position: editor.selection.active };
      this.sendLocation();
      if (!isSameDocument) {
        this.sendState();
      }
    }
  }

  private isShown(uri: vscode.Uri): boolean {
    return uri.toString() === this.cursor?.document.uri.toString();
  }

  private adoptIfReopened(document: vscode.TextDocument): void {
    if (this.cursor && this.isShown(document.uri) && document.languageId === LANGUAGE_ID) {
      this.setCursor({ ...this.cursor, document });
    }
  }

  private refreshIfShown(uri: vscode.Uri): void {
    if (this.isShown(uri)) {
      this.sendState();
      if (this.isFollowing || !this.hasLocation) {
        this.sendLocation();
      }
    }
  }

  private sendState(): void {
    const document = this.getCursor()?.document;
    this.sendMessage({ type: "state", state: document ? this.server.getStatus(document).state : "closed" });
  }

  private sendLocation(): void {
    const cursor = this.getCursor();
    if (!cursor || !this.isReady) {
      return;
    }
    const { document } = cursor;
    const position = { line: cursor.position.line, character: cursor.position.character };
    this.hasLocation = false;
    const locate = async () => {
      const location = await this.server.request("locate", document, { position });
      this.webviewPanel.title = translate("Game: {0}", posix.basename(document.uri.path));
      const tab = cursor === this.cursor ? this.pendingTab : undefined;
      this.sendMessage({ type: "location", cursor: { uri: document.uri.toString(), position }, location, tab });
      if (cursor === this.cursor) {
        this.pendingTab = undefined;
        this.hasLocation = true;
      }
    };
    // A request fails if an edit cancels it. The status for that edit calls `sendLocation` again.
    this.locateQueue = this.locateQueue.then(locate).catch(() => undefined);
  }

  private async sendView(id: number, request: ViewRequest, token: vscode.CancellationToken): Promise<void> {
    try {
      if (this.cursor) {
        const reply = await this.server.request("view", this.cursor.document, request, token);
        this.sendMessage({ type: "reply", id, reply });
      }
    } catch (error) {
      if (!(error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified)) {
        this.sendMessage({ type: "reply", id, reply: { kind: "refusal", reasons: [formatError(error)] } });
      }
    }
  }

  /** Asks for a file name and writes the view as SVG, in the light theme for printing. */
  private async savePicture(request: ViewRequest): Promise<void> {
    const document = this.cursor?.document;
    const reply = document && (await this.server.request("view", document, { ...request, dark: false }));
    if (!document || reply?.kind !== "picture") {
      throw new Error(translate("there is no picture of the file as it is now."));
    }
    const directory = document.isUntitled ? vscode.Uri.file(homedir()) : vscode.Uri.joinPath(document.uri, "..");
    const name = `${posix.parse(document.uri.path).name}-${request.view.tab.toLowerCase()}.svg`;
    const defaultUri = vscode.Uri.joinPath(directory, name);
    const target = await vscode.window.showSaveDialog({ defaultUri, filters: { [translate("SVG picture")]: ["svg"] } });
    if (target) {
      await vscode.workspace.fs.writeFile(target, Buffer.from(reply.svg));
    }
  }

  private sendMessage(message: ToPage): void {
    if (this.isReady && !this.isDisposed) {
      void this.webviewPanel.webview.postMessage(message);
    }
  }
}

function renderPage(webview: vscode.Webview, distributionUri: vscode.Uri): string {
  const getUrl = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(distributionUri, name)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
    <html lang="${getLocale()}">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <link rel="stylesheet" nonce="${nonce}" href="${getUrl("panel.css")}">
      </head>
      <body><script nonce="${nonce}" src="${getUrl("panel.js")}"></script></body>
    </html>`;
}
