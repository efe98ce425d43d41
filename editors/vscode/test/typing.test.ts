// Types games key by key, with the default editor settings, and compares the saved file with the typed text.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { Workbench } from "./workbench.ts";

/** Returns the `game` code blocks of a page of the manual. */
function readManualGames(page: string): string[] {
  const markdown = readFileSync(join(import.meta.dirname, `../../../docs/${page}.md`), "utf8");
  const games = Array.from(markdown.matchAll(/^```game\n(.*?)^```/gms), (match) => match[1] ?? "");
  assert.notEqual(games.length, 0, `${page}.md has no game`);
  return games;
}

const GAMES = {
  tutorial: readManualGames("tutorial"),
  exam: readManualGames("exam").slice(0, 1),
  // Lines that end in a prefix of a longer name, and brackets and indentation that span lines.
  prefixes: [
    "start A\nposition A -> B10, B1\nposition B10 -> B1\nposition B1\n",
    `const LINES = [
    (0, 1),
    (1,
        2)
]
state n, next_n
move step when n > 0:
    next_n = n
ask "(": len(LINES)
`,
  ],
};

const code = new Workbench();
const suggestWidget = () => code.page.locator(".suggest-widget.visible");
const findSuggestion = (label: string) => suggestWidget().locator(`.monaco-list-row[aria-label^="${label},"]`);

before(async () => {
  for (const [name, games] of Object.entries(GAMES)) {
    games.forEach((_, index) => code.writeFile(`${name}-${index}.game`, ""));
  }
  code.writeFile("word.game", "state n\nstart 7\nmove when n > 0: n -= 1\nask winning(7)\n");
  code.writeFile("template.game", "");
  await code.start({ isTrusted: true });
});
after(() => code.stop());

async function openGame(name: string): Promise<void> {
  await code.openFile(name);
  await code.findStatusItem("Solved").waitFor();
}

/** Waits until the completion list shows the server's reply, and returns whether that has any item. */
async function waitForCompletions(): Promise<boolean> {
  const selectedItem = suggestWidget().locator(".monaco-list-row.focused");
  const reply = selectedItem.or(suggestWidget().getByText("No suggestions")).filter({ visible: true });
  await code.retryUntilVisible(reply, async () => {
    if (!(await suggestWidget().isVisible())) {
      await code.page.keyboard.press("Control+Space");
    }
  });
  return selectedItem.isVisible();
}

/** Saves the active document, which must be `name` and have unsaved changes, and returns the text on disk. */
async function saveFile(name: string): Promise<string> {
  const tab = code.page.locator(".tab.active", { hasText: name });
  await tab.and(code.page.locator(".dirty")).waitFor();
  await code.retryUntilVisible(tab.and(code.page.locator(":not(.dirty)")), () => code.page.keyboard.press("Control+S"));
  return readFileSync(join(code.workspaceDirectory, name), "utf8");
}

for (const [name, games] of Object.entries(GAMES)) {
  code.defineTest(`typing the ${name} games gives their text`, async () => {
    let nonEmptyListCount = 0;
    for (const [index, game] of games.entries()) {
      await openGame(`${name}-${index}.game`);
      for (const line of game.trimEnd().split("\n")) {
        await code.page.keyboard.type(line);
        nonEmptyListCount += Number(await waitForCompletions());
        await code.page.keyboard.press("Enter");
        await code.page.keyboard.press("Escape");
      }
      assert.equal(await saveFile(`${name}-${index}.game`), game);
    }
    assert.notEqual(nonEmptyListCount, 0, "Enter was never pressed while a completion was selected");
  });
}

code.defineTest("completing inside a word replaces the word", async () => {
  await openGame("word.game");
  await code.goTo(4, "ask winn".length + 1);
  await waitForCompletions();
  await findSuggestion("winner").click();
  assert.match(await saveFile("word.game"), /\nask winner\(7\)\n$/);
});

code.defineTest("Tab expands a template at the start of a statement", async () => {
  await openGame("template.game");
  await code.page.keyboard.type("new-he");
  await waitForCompletions();
  await findSuggestion("new-heap").and(code.page.locator(".focused")).waitFor();
  await code.saveScreenshot("template-list");
  await code.page.keyboard.press("Tab");
  await code.findLine(/start\s10.*W3/).waitFor();
  assert.match(await saveFile("template.game"), /^state n\nstart 10\n/);
});
