import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

/** Pads the columns of tables in hovers and tooltips, which VS Code draws without spacing. */
export const tablePadding: Middleware = {
  async provideHover(document, position, token, next) {
    const hover = await next(document, position, token);
    hover?.contents.forEach(padColumns);
    return hover;
  },
  async provideInlayHints(document, range, token, next) {
    const hints = await next(document, range, token);
    hints?.forEach((hint) => padColumns(hint.tooltip));
    return hints;
  },
};

function padColumns(content: unknown): void {
  if (content instanceof vscode.MarkdownString) {
    content.value = content.value.replace(/^\| (?!:?--).*/gm, (row) => row.replaceAll(" | ", "&emsp; | "));
  }
}
