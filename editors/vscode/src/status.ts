import * as vscode from "vscode";
import { getLocale, translate } from "./locale";
import type { Status } from "./protocol";
import { LANGUAGE_ID, type Server } from "./server";

const SHOW_PROBLEMS_COMMAND = "workbench.actions.view.problems";

/** Creates the status bar item, which shows the state of the active editor or, in the panel, a visible one. */
export function registerStatusItem(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("gamespec.status", vscode.StatusBarAlignment.Left);
  item.name = "gamespec";
  const updateItem = () => {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const editor = activeTextEditor ?? visibleTextEditors.find(({ document }) => document.languageId === LANGUAGE_ID);
    const document = editor?.document;
    if (document?.languageId !== LANGUAGE_ID) {
      item.hide();
      return;
    }
    const { state, positions } = server.getStatus(document);
    const [icon, label, tooltip, command] = describeState(state);
    const text = state === "solved" || state === "overLimit" ? appendPositionCount(label, positions) : label;
    Object.assign(item, { text: `$(${icon}) ${text}`, tooltip, command });
    item.show();
  };
  return vscode.Disposable.from(
    item,
    server.onDidChange(updateItem),
    vscode.window.onDidChangeActiveTextEditor(updateItem),
    vscode.window.onDidChangeVisibleTextEditors(updateItem),
  );
}

function appendPositionCount(label: string, positionCount: number | null): string {
  if (!positionCount) {
    return label;
  }
  return positionCount === 1
    ? translate("{0}: 1 position", label)
    : translate("{0}: {1} positions", label, positionCount.toLocaleString(getLocale()));
}

function describeState(state: Status["state"]): [icon: string, label: string, tooltip: string, command: string] {
  switch (state) {
    case "solving":
      return ["sync~spin", translate("Solving"), translate("Click to stop."), "gamespec.stop"];
    case "solved":
      return ["check", translate("Solved"), translate("Click to open the panel."), "gamespec.showPanel"];
    case "overLimit":
      return [
        "warning",
        translate("Over the limit"),
        translate("Some answers are unknown. Click to see why."),
        SHOW_PROBLEMS_COMMAND,
      ];
    case "incomplete":
      return [
        "warning",
        translate("Undeclared positions"),
        translate("A move leads to a position that is not declared. Click to see which."),
        SHOW_PROBLEMS_COMMAND,
      ];
    case "errors":
      return ["error", translate("Has errors"), translate("Click to list them."), SHOW_PROBLEMS_COMMAND];
    case "stopped":
      return ["debug-pause", translate("Stopped"), translate("Click to solve again."), "gamespec.solve"];
    case "failed":
      return ["bug", translate("gamespec failed"), translate("Click to restart it."), "gamespec.restart"];
  }
}
