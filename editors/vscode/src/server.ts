import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  State,
  type StaticFeature,
} from "vscode-languageclient/node";
import { translate } from "./locale";
import type { Requests, Status } from "./protocol";
import { tablePadding } from "./tables";

export const LANGUAGE_ID = "gamespec";

/** Declares the command that the server's code lenses invoke. The server sends no lenses to a client without it. */
const CLIENT_COMMANDS_FEATURE: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { commands: { commands: ["gamespec.showPanelAt"] } };
  },
  getState: () => ({ kind: "static" }),
  initialize: () => undefined,
  clear: () => undefined,
};

/** Runs the language server and stores the latest status of each document. */
export class Server implements vscode.Disposable {
  private client: Promise<LanguageClient | undefined>;
  private isDown = false;
  private readonly log = vscode.window.createOutputChannel("gamespec", { log: true });
  private readonly statuses = new Map<string, Status>();
  private readonly changeEmitter = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscriptions: vscode.Disposable;

  /** Fires with the URI of a document whose results have changed. */
  readonly onDidChange = this.changeEmitter.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.client = this.start();
    this.subscriptions = vscode.Disposable.from(
      this.log,
      this.changeEmitter,
      vscode.workspace.onDidCloseTextDocument((document) => this.statuses.delete(document.uri.toString())),
      vscode.workspace.onDidChangeConfiguration(async (event) => {
        if (event.affectsConfiguration("gamespec.server")) {
          this.restart();
        } else if (event.affectsConfiguration("gamespec")) {
          const client = await this.client;
          await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: readSettings() });
        }
      }),
    );
  }

  /** Returns the status of the current version of `document`. Only the state `stopped` carries over an edit. */
  getStatus(document: vscode.TextDocument): Pick<Status, "state" | "positions"> {
    const status = this.statuses.get(document.uri.toString());
    if (status?.version === document.version || status?.state === "stopped") {
      return status;
    }
    return { state: this.isDown ? "failed" : "solving", positions: null };
  }

  async request<M extends keyof Requests>(
    method: M,
    document: vscode.TextDocument,
    parameters: Requests[M]["parameters"],
    token?: vscode.CancellationToken,
  ): Promise<Requests[M]["result"]> {
    const client = await this.client;
    if (!client) {
      throw new Error(translate("The gamespec server is not running."));
    }
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    const [name, params] = [`gamespec/${method}`, { textDocument, ...parameters }];
    return token ? client.sendRequest(name, params, token) : client.sendRequest(name, params);
  }

  restart(): void {
    this.client = this.stop().then(() => this.start());
  }

  async stop(): Promise<void> {
    const client = await this.client;
    await client?.dispose().catch((error: unknown) => this.log.warn(formatError(error)));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async start(): Promise<LanguageClient | undefined> {
    try {
      const client = new LanguageClient(
        "gamespec",
        { command: await this.findExecutable(), args: ["lsp"] },
        {
          documentSelector: [{ language: LANGUAGE_ID }],
          initializationOptions: readSettings,
          outputChannel: this.log,
          middleware: tablePadding,
        },
      );
      client.registerFeature(CLIENT_COMMANDS_FEATURE);
      client.onNotification("gamespec/status", (status: Status) => {
        const uri = client.protocol2CodeConverter.asUri(status.uri);
        this.statuses.set(uri.toString(), status);
        this.changeEmitter.fire(uri);
      });
      client.onDidChangeState(({ newState }) => this.resetStatuses(newState === State.Stopped));
      await client.start();
      return client;
    } catch (error) {
      this.resetStatuses(true);
      void showStartupError(formatError(error));
      return undefined;
    }
  }

  private resetStatuses(isDown: boolean): void {
    this.isDown = isDown;
    this.statuses.clear();
    vscode.workspace.textDocuments.forEach(({ uri }) => this.changeEmitter.fire(uri));
  }

  /** In an untrusted workspace VS Code hides the workspace's value of the setting: see `restrictedConfigurations`. */
  async findExecutable(): Promise<string> {
    const configuredPath = vscode.workspace.getConfiguration("gamespec").get<string>("server.path", "");
    const bundledPath = this.context.asAbsolutePath(`dist/gamespec${process.platform === "win32" ? ".exe" : ""}`);
    const path = configuredPath || bundledPath;
    await promisify(execFile)(path, ["--version"], { timeout: 60_000 });
    return path;
  }
}

export function formatError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function readSettings(): object {
  const section = vscode.workspace.getConfiguration("gamespec");
  return { gamespec: Object.fromEntries(["hints", "language", "memory"].map((key) => [key, section.get(key)])) };
}

async function showStartupError(cause: string): Promise<void> {
  const message = translate("The gamespec server could not start: {0}", cause);
  if (await vscode.window.showErrorMessage(message, translate("Choose the program"))) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "gamespec.server.path");
  }
}
