import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { getLocale, translate } from "./locale";
import { LANGUAGE_ID } from "./server";

/** Lets the user choose a bundled example, and opens a copy of it as an untitled document. */
export async function openExample(context: vscode.ExtensionContext): Promise<void> {
  const directory = context.asAbsolutePath(getLocale() === "ru" ? "dist/examples/ru" : "dist/examples");
  const fileNames = (await readdir(directory)).filter((name) => name.endsWith(".game")).sort();
  const items = fileNames.map(async (fileName) => {
    const content = await readFile(join(directory, fileName), "utf8");
    const label = fileName.replace(/\.game$/, "").replace(/[_-]/g, " ");
    return { label, detail: /^#\s*(.*)/.exec(content)?.[1], content };
  });
  const selected = await vscode.window.showQuickPick(Promise.all(items), {
    placeHolder: translate("Choose a game to start from"),
    matchOnDetail: true,
  });
  if (selected) {
    const document = await vscode.workspace.openTextDocument({ language: LANGUAGE_ID, content: selected.content });
    await vscode.window.showTextDocument(document);
  }
}
