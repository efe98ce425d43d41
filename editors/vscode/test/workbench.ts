// The test fixture: code-server on the loopback address, with gamespec.vsix installed, driven through Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium, type FrameLocator, type Locator, type Page } from "playwright-core";

/** The longest wait for any condition. It is large so that a loaded machine causes no failures. */
const TEST_TIMEOUT_MS = 180_000;
const EXTENSION_DIRECTORY = resolve(import.meta.dirname, "..");

/** These disable network requests and prompts. None affects typing or completion. */
const BASE_SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "breadcrumbs.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};

const CHROMIUM_ARGUMENTS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

interface StartOptions {
  isTrusted: boolean;
  /** User settings, added to `BASE_SETTINGS`. */
  settings?: Record<string, unknown>;
}

export class Workbench {
  private readonly rootDirectory = mkdtempSync(join(tmpdir(), "gamespec-vscode-"));
  readonly workspaceDirectory = join(this.rootDirectory, "мои игры");
  private readonly resources = new AsyncDisposableStack();
  private openPage?: Page;
  private hasFailedTest = false;

  get page(): Page {
    assert.ok(this.openPage, "start() has not been called");
    return this.openPage;
  }

  /** The document of the only webview: the gamespec panel, or a step of the walkthrough. */
  get panel(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  /** Writes the file `name` in the workspace and returns its path. */
  writeFile(name: string, text: string, mode?: number): string {
    const path = join(this.workspaceDirectory, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode });
    return path;
  }

  /** Opens the workspace, which must contain a file, in a window of 1280 by 720 pixels. */
  async start(options: StartOptions): Promise<void> {
    const url = await this.startServer(options);
    const executablePath = findExecutable("chromium");
    const browser = this.resources.use(await chromium.launch({ executablePath, args: CHROMIUM_ARGUMENTS }));
    this.openPage = await browser.newPage({ locale: "en-US", viewport: { width: 1280, height: 720 } });
    this.page.setDefaultTimeout(TEST_TIMEOUT_MS);
    await this.page.goto(`${url}?${new URLSearchParams({ folder: this.workspaceDirectory }).toString()}`);
    await this.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  }

  async stop(): Promise<void> {
    await this.resources.disposeAsync();
    rmSync(this.rootDirectory, { recursive: true, force: true, maxRetries: 5 });
  }

  /**
   * Registers a test that ends with a screenshot. A test may depend on the state that earlier ones leave, so it is
   * skipped after a failure.
   */
  defineTest(name: string, body: () => Promise<void>): void {
    test(name, async (context) => {
      if (this.hasFailedTest) {
        context.skip();
        return;
      }
      this.hasFailedTest = true;
      await body().finally(() => this.saveScreenshot(name.replace(/\W+/g, "-")));
      this.hasFailedTest = false;
    });
  }

  async openFile(name: string): Promise<void> {
    await this.selectQuickPick(name, name);
    await this.page.locator(".tab.active", { hasText: name }).waitFor();
  }

  async runCommand(title: string): Promise<void> {
    await this.selectQuickPick(`>${title}`, title);
  }

  /** `line` and `column` count from 1. */
  async goTo(line: number, column: number): Promise<void> {
    await this.selectQuickPick(`:${line}:${column}`, `line ${line}`);
  }

  /** Replaces `length` characters with `text` in one edit. */
  async replaceText(line: number, column: number, length: number, text: string): Promise<void> {
    await this.goTo(line, column);
    for (let selectedCount = 0; selectedCount < length; selectedCount += 1) {
      await this.page.keyboard.press("Shift+ArrowRight");
    }
    await this.page.keyboard.insertText(text);
  }

  /** Locates an editor line, including its inlay hint. Spaces are rendered as U+00A0, so match them with `\s`. */
  findLine(pattern: RegExp): Locator {
    return this.page.locator(".monaco-editor .view-line", { hasText: pattern });
  }

  findStatusItem(text: string): Locator {
    return this.page.locator(".statusbar-item", { hasText: text });
  }

  /** Repeats `action`, which a busy VS Code may ignore, until `expected` is visible. */
  async retryUntilVisible(expected: Locator, action: () => Promise<unknown>): Promise<void> {
    const deadline = Date.now() + TEST_TIMEOUT_MS;
    for (let timeout = 3000; ; timeout *= 1.5) {
      await action();
      try {
        await expected.first().waitFor({ timeout });
        return;
      } catch (error) {
        if (Date.now() > deadline) {
          throw error;
        }
      }
    }
  }

  /** Polls `condition` every 100 ms until it returns true. Fails after `TEST_TIMEOUT_MS`. */
  async waitUntil(condition: () => boolean | Promise<boolean>): Promise<void> {
    const deadline = Date.now() + TEST_TIMEOUT_MS;
    while (!(await condition())) {
      assert.ok(Date.now() < deadline, `condition is false after ${TEST_TIMEOUT_MS} ms: ${condition.toString()}`);
      await setTimeout(100);
    }
  }

  async saveScreenshot(name: string): Promise<void> {
    // Waits for CSS transitions to end.
    await setTimeout(500);
    await this.page.screenshot({ path: join(EXTENSION_DIRECTORY, "screenshots", `${name}.png`) });
  }

  /** Types `query` into the quick input and clicks the first row that contains `rowText`. */
  private async selectQuickPick(query: string, rowText: string): Promise<void> {
    const input = this.page.locator(".quick-input-box input");
    const row = this.page.locator(".quick-input-list .monaco-list-row", { hasText: rowText });
    await this.retryUntilVisible(row, async () => {
      await this.page.keyboard.press("Escape");
      await this.retryUntilVisible(input, () => this.page.keyboard.press("F1"));
      await input.fill(query);
    });
    await row.first().click();
    // Otherwise the pointer opens the tooltip of the element that the list covered.
    await this.page.mouse.move(0, 450);
  }

  /** Starts code-server and returns its URL. It has no password, so it must listen only on the loopback address. */
  private async startServer({ isTrusted, settings }: StartOptions): Promise<string> {
    const prefix = process.env.CODE_SERVER;
    assert.ok(prefix, "set CODE_SERVER to the conda environment that contains code-server");
    const resolvePath = (name: string) => join(this.rootDirectory, name);
    mkdirSync(resolvePath("data/User"), { recursive: true });
    writeFileSync(resolvePath("data/User/settings.json"), JSON.stringify({ ...BASE_SETTINGS, ...settings }));
    writeFileSync(resolvePath("config.yaml"), "auth: none\n");
    const env = {
      ...process.env,
      XDG_CONFIG_HOME: resolvePath("config"),
      XDG_DATA_HOME: resolvePath("share"),
      EXTENSIONS_GALLERY: "{}",
      PORT: undefined,
      NODE_TEST_CONTEXT: undefined,
    };
    const node = join(prefix, "bin/node");
    const commonArguments = [
      join(prefix, "share/code-server/out/node/entry.js"),
      `--config=${resolvePath("config.yaml")}`,
      `--user-data-dir=${resolvePath("data")}`,
      `--extensions-dir=${resolvePath("extensions")}`,
    ];
    execFileSync(node, [...commonArguments, "--install-extension", join(EXTENSION_DIRECTORY, "gamespec.vsix")], {
      env,
    });

    const disabledFeatures = ["telemetry", "update-check", "getting-started-override", "proxy"];
    const flags = [...disabledFeatures, ...(isTrusted ? ["workspace-trust"] : [])].map((name) => `--disable-${name}`);
    const server = spawn(node, [...commonArguments, "--bind-addr=127.0.0.1:0", ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(server, "exit");
    this.resources.defer(async () => {
      if (server.pid && server.exitCode === null) {
        process.kill(-server.pid, "SIGKILL");
      }
      await exited;
    });
    for await (const line of createInterface(server.stdout)) {
      const url = /listening on (http:\S+)/.exec(line)?.[1];
      if (url) {
        server.stdout.resume();
        return url;
      }
    }
    throw new Error("code-server exited before it started listening");
  }
}

function findExecutable(name: string): string {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, name));
  const path = candidates.find((candidate) => existsSync(candidate));
  assert.ok(path, `${name} is not on the PATH`);
  return path;
}
