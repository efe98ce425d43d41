// The command that writes a worksheet. It collects the options, and runs `gamespec worksheet`.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { basename, join, parse } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { getLocale, translate } from "./locale";
import { formatError, type Server } from "./server";

const INTEGER_CONSTANT = /^\s*const\s+([\p{ID_Continue}]+)\s*=\s*(-?\d[\d_]*)\s*(?:#.*)?$/gmu;
const VARIATION = /^\p{ID_Continue}+\s*=\s*-?\d[\d_]*(\s*\.\.\s*-?\d[\d_]*)?$/u;
/** The marks before the help lines of an error, which align only in a terminal. */
const DIAGNOSTIC_GUTTER = /^ +[|=] ?/gm;
/** The limit of the `--count` option. */
const MAX_VARIANT_COUNT = 1000;

interface WorksheetOptions {
  /** The values of `--vary`, separated by commas. */
  ranges: string;
  count: string;
  hasSolutions: boolean;
  outputUri: vscode.Uri;
}

/** The defaults for the next run on each document. */
const previousOptions = new WeakMap<vscode.TextDocument, WorksheetOptions>();

export async function createWorksheet(server: Server, document: vscode.TextDocument): Promise<void> {
  const options = await promptForOptions(document);
  if (!options || (document.isDirty && !document.isUntitled && !(await document.save()))) {
    return;
  }
  previousOptions.set(document, options);
  const controller = new AbortController();
  try {
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: translate("Writing the worksheet"), cancellable: true },
      async (_, token) => {
        token.onCancellationRequested(() => controller.abort());
        await runWorksheetCommand(await server.findExecutable(), document, options, controller.signal);
      },
    );
  } catch (error) {
    if (!controller.signal.aborted) {
      const { stderr = "" } = error as { stderr?: string };
      const detail = stderr.replace(DIAGNOSTIC_GUTTER, "").trim() || formatError(error);
      await vscode.window.showErrorMessage(translate("The worksheet was not written."), { modal: true, detail });
    }
    return;
  }
  const message = translate("The worksheet is in {0}.", basename(options.outputUri.fsPath));
  if (await vscode.window.showInformationMessage(message, translate("Open"))) {
    await vscode.env.openExternal(options.outputUri);
  }
}

/** Returns `undefined` if the user dismisses a prompt. */
async function promptForOptions(document: vscode.TextDocument): Promise<WorksheetOptions | undefined> {
  const previous = previousOptions.get(document);
  const title = translate("Worksheet");
  const ranges = await vscode.window.showInputBox({
    title,
    ignoreFocusOut: true,
    prompt: translate("The constants to vary and their ranges, as in T=60..140, K=3..9"),
    value: previous?.ranges ?? suggestRanges(document.getText()),
    validateInput: (text) =>
      splitRanges(text).every((range) => VARIATION.test(range))
        ? undefined
        : translate("Write a constant's name and its least and greatest values, as in T=60..140, K=3..9"),
  });
  if (ranges === undefined) {
    return undefined;
  }
  const count = await vscode.window.showInputBox({
    title,
    ignoreFocusOut: true,
    prompt: translate("The number of variants"),
    value: previous?.count ?? "30",
    validateInput: (text) =>
      /^[1-9]\d*$/.test(text) && Number(text) <= MAX_VARIANT_COUNT
        ? undefined
        : translate("Write a whole number from 1 to {0}", MAX_VARIANT_COUNT),
  });
  if (count === undefined) {
    return undefined;
  }
  const contents = await vscode.window.showQuickPick(
    [
      { label: translate("Variants and key"), hasSolutions: false },
      { label: translate("Variants, key and solutions"), hasSolutions: true },
    ],
    { title, ignoreFocusOut: true },
  );
  if (!contents) {
    return undefined;
  }
  const outputUri = await vscode.window.showSaveDialog({
    title,
    defaultUri: previous?.outputUri ?? suggestOutputUri(document),
    filters: { Word: ["docx"], HTML: ["html"] },
  });
  return outputUri && { ranges, count, hasSolutions: contents.hasSolutions, outputUri };
}

function splitRanges(text: string): string[] {
  return text.split(",").map((range) => range.trim());
}

/** Returns a range of one value for each constant of `source` that is an integer literal. */
function suggestRanges(source: string): string {
  return Array.from(source.matchAll(INTEGER_CONSTANT), ([, name, value]) => `${name}=${value}..${value}`).join(", ");
}

function suggestOutputUri(document: vscode.TextDocument): vscode.Uri {
  const { dir, name } = parse(document.fileName);
  const directory = document.isUntitled ? (vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir()) : dir;
  return vscode.Uri.file(join(directory, `${name}.docx`));
}

/** A document that is not a file on disk is passed on standard input. */
async function runWorksheetCommand(
  executable: string,
  document: vscode.TextDocument,
  { ranges, count, hasSolutions, outputUri }: WorksheetOptions,
  signal: AbortSignal,
): Promise<void> {
  const isFile = document.uri.scheme === "file";
  const commandArguments = [
    "worksheet",
    isFile ? document.fileName : "-",
    ...splitRanges(ranges).map((range) => `--vary=${range}`),
    `--count=${count}`,
    ...(hasSolutions ? ["--solutions"] : []),
    `--lang=${getLocale()}`,
    `--output=${outputUri.fsPath}`,
  ];
  const result = promisify(execFile)(executable, commandArguments, { signal });
  // A write fails only if the process has exited, which `result` reports.
  result.child.stdin?.on("error", () => undefined).end(isFile ? "" : document.getText());
  await result;
}
