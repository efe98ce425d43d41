// The tests share one VS Code session and run in order. Each saves a screenshot.
import { after, before } from "node:test";
import { Workbench } from "./workbench.ts";

const FILES = {
  "stones.game": `# Take one or two stones; whoever takes the last one wins.
game stones
players Petya, Vanya
state heap
start 7
move take(k in 1..2) when k <= heap: heap -= k

ask [s for s in 0..10 if losing(s)]
assert all(losing(s) == (s % 3 == 0) for s in 0..100)
ask stones(5)
`,
  "endless.game": `limit 1_000_000_000_000
state n
start 0
move step when sum((n + i * i) % 7 for i in 1..n % 3 + 2000) > 0: n += 1
`,
};

const TOGGLE_THEME_COMMAND = "Preferences: Toggle between Light/Dark Themes";

const code = new Workbench();

before(async () => {
  Object.entries(FILES).forEach(([name, text]) => code.writeFile(name, text));
  await code.start({ isTrusted: true });
  await code.runCommand("View: Toggle Primary Side Bar Visibility");
  await code.runCommand(TOGGLE_THEME_COMMAND);
});
after(() => code.stop());

code.defineTest("hints and a hover show the winner", async () => {
  await code.openFile("stones.game");
  await code.findLine(/start\s7.*W3/).waitFor();
  await code.findLine(/ask.*\[0,\s3,\s6,\s9\]/).waitFor();
  await code.findStatusItem("Solved: 8 positions").waitFor();
  await code.goTo(10, 12);
  const hover = code.page.locator(".monaco-hover:not(.hidden)", { hasText: "Petya" });
  await code.retryUntilVisible(hover.locator("table"), () => code.runCommand("Show or Focus Hover"));
});

code.defineTest("a rule edit changes the hints and breaks a claim", async () => {
  await code.replaceText(6, 19, 1, "3");
  await code.findLine(/start\s7.*W2/).waitFor();
  await code.page.locator(".squiggly-error").waitFor();
  await code.goTo(9, 10);
  const message = code.page.locator(".monaco-hover:not(.hidden)", { hasText: "failed-assert" });
  await code.retryUntilVisible(message, () => code.runCommand("Show or Focus Hover"));
});

code.defineTest("a quick fix corrects a misspelt name", async () => {
  await code.replaceText(6, 19, 1, "2");
  await code.replaceText(6, 32, 4, "haep");
  await code.findStatusItem("Has errors").waitFor();
  await code.findLine(/^start\s7$/).waitFor();
  await code.retryUntilVisible(code.page.locator(".action-widget .monaco-list-row", { hasText: "heap" }), () =>
    code.runCommand("Quick Fix..."),
  );
  await code.saveScreenshot("quick-fix");
  await code.page.keyboard.press("Enter");
  await code.findLine(/k\s<=\sheap/).waitFor();
  await code.findLine(/start\s7.*W3/).waitFor();
});

code.defineTest("a long solve can be stopped", async () => {
  await code.openFile("endless.game");
  await code.runCommand("gamespec: Open the panel");
  await code.findStatusItem("positions").filter({ hasText: "gamespec" }).waitFor();
  await code.findStatusItem("Solving").click();
  await code.findStatusItem("Stopped").waitFor();
  await code.panel.locator("#notice", { hasText: "stopped" }).waitFor();
});

code.defineTest("a game that exceeds its limit is reported", async () => {
  await code.findLine(/state\sn/).click();
  await code.replaceText(1, 7, "1_000_000_000_000".length, "100");
  await code.findStatusItem("Over the limit").waitFor();
  await code.page.locator(".squiggly-warning").waitFor();
});

code.defineTest("an example opens as an unsaved file and is solved", async () => {
  await code.runCommand("gamespec: New game from example");
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "01" }).click();
  await code.findStatusItem("Solved").waitFor();
  await code.findLine(/⇒/).first().waitFor();
});

code.defineTest("a wide window shows the page of a walkthrough step", async () => {
  await code.page.locator(".tab", { hasText: "Game:" }).click({ button: "middle" });
  await code.runCommand("Welcome: Open Walkthrough...");
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "Get started with gamespec" }).click();
  await code.page.getByText("Read who wins").click();
  await code.panel.getByText("What the labels mean").waitFor();
});
