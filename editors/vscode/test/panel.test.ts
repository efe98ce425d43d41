// The panel in real VS Code. The tests share one session and run in order. Each saves a screenshot.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { Workbench } from "./workbench.ts";

const readExample = (name: string) => readFileSync(join(import.meta.dirname, `../../../examples/${name}.game`), "utf8");

const FILES = {
  "stones.game": `game stones
players Petya, Vanya
state heap
start 7
move take(k in 1..2) when k <= heap: heap -= k
ask stones(5)
`,
  "heaps.game": `game heaps
state a, b
start (7, s) for s in 1..69
move a += 1
move a *= 2
move b += 1
move b *= 2
end when a + b >= 77: last_mover wins
`,
  "pawns.game": `game pawns
players Red, Blue
state board[4, 2] in {empty, Red, Blue} = [[Blue, Blue], [empty, empty], [empty, empty], [Red, Red]]
def ahead(r) = r - 1 if to_move == Red else r + 1
move step(r in 0..3, c in 0..1, d in 0..1) when board[r, c] == to_move and ahead(r) in 0..3 and
    board[ahead(r), d] == empty: board[r, c] = empty; board[ahead(r), d] = to_move
`,
  "wide.game": `game wide
state n
start 60
move take(k in 1..n): n -= k
`,
  "no_start.game": `game no_start
state a, b
move a += 1
move b += 1
end when a + b >= 20: last_mover wins
`,
  "notes.txt": "Not a game.\n",
  "tic_tac_toe.game": readExample("11_tic_tac_toe"),
  "kayles.game": readExample("14_sums_of_games"),
  "three.game": readExample("15_three_players"),
  "pool.game": readExample("16_betting_pool"),
  "pursuit.game": readExample("17_pursuit"),
};

const TOGGLE_THEME = "Preferences: Toggle between Light/Dark Themes";
const MIN_FONT_SIZE = 11;

const code = new Workbench();

before(async () => {
  Object.entries(FILES).forEach(([name, text]) => code.writeFile(name, text));
  await code.start({ isTrusted: true });
  await code.runCommand("View: Toggle Primary Side Bar Visibility");
});
after(() => code.stop());

const find = (selector: string, hasText?: string | RegExp) => code.panel.locator(selector, { hasText });
const findGridCell = (row: string, column: string) => find(`.grid-cell[data-row="${row}"][data-column="${column}"]`);
const findBoardCell = (index: number) => find(`.board [data-index="${index}"]`);
const findNode = (...path: number[]) => find(`#${["node", ...path].join("-")}`);
const clickButton = (name: string) => code.panel.getByRole("button", { name, exact: true }).click();
const selectTab = (name: string) => code.panel.getByRole("tab", { name }).click();

/** Opens `name` in the editor group beside the panel, and waits until the panel shows it. */
async function showFile(name: keyof typeof FILES): Promise<void> {
  await code.runCommand("View: Focus First Editor Group");
  await code.openFile(name);
  await code.page.locator(".tab", { hasText: `Game: ${name}` }).waitFor();
}

async function typeFrom(position: string): Promise<void> {
  await find("#from").fill(position);
  await find("#from").press("Enter");
}

/** Waits until all of `locator` is within the visible part of its scrolling ancestors. */
async function waitUntilInView(locator: ReturnType<typeof find>): Promise<void> {
  await code.waitUntil(() =>
    locator.evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const y = (top + bottom) / 2;
      return [left + 4, right - 4].every((x) => element.contains(document.elementFromPoint(x, y)));
    }),
  );
}

/** Drags the sash between the two editor groups until the panel is `width` pixels wide. */
async function resizePanel(width: number): Promise<void> {
  const bounds = await code.page.locator("iframe.webview").boundingBox();
  assert.ok(bounds);
  const y = bounds.y - 15;
  await code.page.mouse.move(bounds.x - 1, y);
  await code.page.mouse.down();
  await code.page.mouse.move(bounds.x + bounds.width - width, y, { steps: 4 });
  await code.page.mouse.up();
  await code.waitUntil(async () => Math.abs((await find("body").evaluate(() => innerWidth)) - width) < 5);
}

/** Waits until the page needs no horizontal scrolling, and asserts that no text is scaled below `MIN_FONT_SIZE`. */
async function assertReadable(): Promise<void> {
  await find("main[aria-busy='false']:not([inert]) > *").first().waitFor();
  await code.waitUntil(() => find("html").evaluate((html) => html.scrollWidth <= html.clientWidth));
  const fontSizes = await find("main *:not(svg, g, path, rect)", /\S/).evaluateAll((elements) =>
    elements.map((element) => {
      const scale = element instanceof SVGGraphicsElement ? (element.getScreenCTM()?.a ?? 0) : 1;
      return parseFloat(getComputedStyle(element).fontSize) * scale;
    }),
  );
  assert.ok(fontSizes.length > 0 && Math.min(...fontSizes) >= MIN_FONT_SIZE, `font sizes: ${fontSizes.join(", ")}`);
}

code.defineTest("the solver answers a move", async () => {
  await code.openFile("stones.game");
  await code.page.locator(".codelens-decoration a", { hasText: "Play" }).first().click();
  await find(".position", "(7)").waitFor();
  assert.match(await find(".choice", "take(1)").innerText(), /✓/);
  assert.match(await find(".choice", "take(2)").innerText(), /✗/);
  await find(".choice", "take(2)").press("Enter");
  await find(".position", "(3)").waitFor();
  await clickButton("Undo");
  await find(".position", "(7)").waitFor();
  await find(".choice", "take(1)").click();
  await find(".history li", "Vanya").waitFor();
  await find(".choice:focus").waitFor();
});

code.defineTest("a game survives a cursor move and other files", async () => {
  const history = await find(".history").innerText();
  await code.findLine(/state\sheap/).click();
  await code.goTo(6, 12);
  await selectTab("Tree");
  await find('#node[data-position="(5)"]').waitFor();
  await selectTab("Play");
  assert.equal(await find(".history").innerText(), history);

  await code.runCommand("View: Focus First Editor Group");
  await code.openFile("notes.txt");
  await showFile("wide.game");
  await find(".position", "(60)").waitFor();
  await showFile("stones.game");
  await find(".history li", "Vanya").waitFor();
  assert.equal(await find(".history").innerText(), history);
});

code.defineTest("an edit arrives, and Start again works while the file has an error", async () => {
  await code.replaceText(5, 19, 1, "3");
  await find(".choice", "take(3)").waitFor();
  await code.replaceText(5, 19, 1, "?");
  await find("#notice", "outdated").waitFor();
  await clickButton("Start again");
  await code.findLine(/state\sheap/).click();
  await code.replaceText(5, 19, 1, "2");
  await find("main:not([inert]) .position", "(7)").waitFor();
});

code.defineTest("Start again works before the user has moved", async () => {
  await find("#side").selectOption({ label: "Vanya" });
  await find(".position", "(6)").waitFor();
  await find("#side").selectOption({ label: "every side" });
  await clickButton("Start again");
  await find(".position", "(7)").waitFor();
});

code.defineTest("the tree folds and unfolds by mouse and keyboard", async () => {
  await selectTab("Tree");
  await typeFrom("heap = 8");
  await find('#node[data-position="(8)"]').waitFor();
  await findNode(0).click();
  await findNode(0, 1).waitFor({ state: "detached" });
  await code.page.keyboard.press("ArrowRight");
  await findNode(0, 1).waitFor();
  await code.panel.getByLabel("Only the winning strategy").check();
  await findNode(0).waitFor({ state: "detached" });
});

code.defineTest("a picture is saved as SVG", async () => {
  await selectTab("Table");
  await findGridCell("", "7").filter({ hasText: "W3" }).waitFor();
  await clickButton("Save as SVG");
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: ".." }).waitFor();
  await code.page.keyboard.press("Enter");
  const path = join(code.workspaceDirectory, "stones-table.svg");
  await code.waitUntil(() => existsSync(path) && readFileSync(path, "utf8").includes(">W3</text>"));
});

code.defineTest("user text stays text, and no other script runs", async () => {
  await typeFrom('"<b>bold</b>"');
  await find("#notice", "<b>bold</b>").waitFor();
  const hasRun = await find("body").evaluate((body) => {
    body.append(Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" }));
    return document.title === "ran";
  });
  assert.equal(hasRun, false);
});

code.defineTest("a hidden from blocks no picture", async () => {
  await selectTab("Picture");
  await find("main:not([inert]) svg", "Grundy").waitFor();
  await selectTab("Table");
});

code.defineTest("a table labels its starts", async () => {
  await showFile("heaps.game");
  await findGridCell("7", "1").filter({ hasText: "W14" }).waitFor();
  await find("#grid").focus();
  for (let column = 1; column < 34; column += 1) {
    await code.page.keyboard.press("ArrowRight");
  }
  await find(".tooltip", "a = 7, b = 34: W2").waitFor();
  await findGridCell("7", "31").hover();
  await find(".tooltip", "a = 7, b = 31: W2").waitFor();
  await waitUntilInView(findGridCell("7", "31"));
  const starts = await Promise.all(["30", "31", "34"].map((b) => findGridCell("7", b).and(find(".start")).innerText()));
  assert.deepEqual(starts, ["L2", "W2", "W2"]);
});

code.defineTest("a cell opens its tree, and the table stays where it was", async () => {
  await findGridCell("7", "31").click();
  await find('#node[data-position="(7, 31)"]', "W2").waitFor();
  await selectTab("Table");
  await waitUntilInView(findGridCell("7", "31"));
});

code.defineTest("a large table zooms out and still reports labels", async () => {
  await clickButton("Whole table");
  await find("#grid canvas").waitFor();
  assert.equal(await find("#grid").evaluate((grid) => grid.scrollWidth <= grid.clientWidth), true);
  await find("#grid").hover({ position: { x: 120, y: 60 } });
  await find(".tooltip", /a = \d+, b = \d+: [WL]\d+/).waitFor();
});

code.defineTest("a table begins at from", async () => {
  await typeFrom("(20, 30)");
  await findGridCell("20", "30").and(find(".start")).waitFor();
  assert.equal(await find(".row-name").first().innerText(), "20");
});

code.defineTest("a piece slides by two clicks", async () => {
  await showFile("pawns.game");
  await selectTab("Play");
  await findBoardCell(6).getByRole("button").click();
  await find(".board .selected").waitFor();
  assert.equal(await find(".board .target").count(), 2);
  await code.saveScreenshot("a-piece-is-selected");
  await findBoardCell(5).getByRole("button").click();
  await find("#last-move", "Blue").waitFor();
  assert.equal(await find(".history li").first().innerText(), "Red: step(3, 0, 1)");
  assert.equal(await findBoardCell(5).getByRole("img").getAttribute("aria-label"), "Red");
  assert.equal(await find(".board .changed").count(), 2);
  for (const attribute of ["d", "fill"]) {
    const readPiece = (name: string) => find(`.board [aria-label="${name}"] path`).first().getAttribute(attribute);
    assert.notEqual(await readPiece("Red"), await readPiece("Blue"));
  }
});

code.defineTest("the panel and its game survive a window reload", async () => {
  const history = await find(".history").innerText();
  await Promise.all([code.page.waitForEvent("load"), code.runCommand("Developer: Reload Window")]);
  // Each stage of the start-up gets a timeout of its own.
  await code.findLine(/game\spawns.*positions/).waitFor();
  await find("#tab-Play").waitFor();
  await find("main:not([inert]) #last-move", "Blue").waitFor();
  assert.equal(await find(".history").innerText(), history);
  await find(".choice").first().click();
  await find(".history li").nth(3).waitFor();
});

code.defineTest("from accepts a printed board", async () => {
  await typeFrom("(·B/B·/··/RR, to_move = Blue)");
  await find("h2", "Your move, as Blue").waitFor();
  assert.equal(await findBoardCell(2).getByRole("img").getAttribute("aria-label"), "Blue");
});

code.defineTest("a mark is placed by one click", async () => {
  await showFile("tic_tac_toe.game");
  await find(".board").getByRole("button", { name: "put(0, 0)" }).click();
  await findBoardCell(4).filter({ hasText: "O" }).waitFor();
});

code.defineTest("a game without a start is played from a typed position", async () => {
  await showFile("no_start.game");
  await code.page.locator(".codelens-decoration a", { hasText: "Table" }).first().click();
  await findGridCell("0", "1").filter({ hasText: "W10" }).waitFor();
  await selectTab("Play");
  await find("#notice", "Type a position").waitFor();
  await typeFrom("5, 3");
  await find(".position", "(5, 3)").waitFor();
});

code.defineTest("in a narrow panel a tree opens at its root and scrolls to what is unfolded", async () => {
  await resizePanel(350);
  await showFile("wide.game");
  await selectTab("Tree");
  await waitUntilInView(findNode());
  await findNode(57).click();
  await waitUntilInView(findNode(57, 1));
  await assertReadable();
});

code.defineTest("in a narrow panel a table is readable", async () => {
  await selectTab("Table");
  await waitUntilInView(findGridCell("", "60"));
  await assertReadable();
});

for (const [name, expectedText] of [
  ["pursuit", "fox"],
  ["kayles", "Grundy"],
  ["three", "Cleo"],
  ["pool", "profit"],
] as const) {
  code.defineTest(`in a narrow panel the picture of ${name} is readable`, async () => {
    await showFile(`${name}.game`);
    await code.panel.getByRole("tab", { name: "Picture", selected: true }).waitFor();
    await find("main:not([inert])", expectedText).waitFor();
    await assertReadable();
  });
}

code.defineTest("a picture follows the theme", async () => {
  const getTextColour = () => find("main svg > g").evaluate((group) => getComputedStyle(group).fill);
  const initialColour = await getTextColour();
  await code.runCommand(TOGGLE_THEME);
  await code.waitUntil(async () => ![initialColour, ""].includes(await getTextColour()));
});

code.defineTest("Play finds a game whose editor is hidden", async () => {
  await showFile("stones.game");
  await code.page.locator(".tab", { hasText: "Game:" }).click({ button: "middle" });
  await code.openFile("notes.txt");
  await code.runCommand("gamespec: Play against the solver");
  await find(".choice", "take(1)").waitFor();
});

code.defineTest("the panel follows the language setting and keeps its game", async () => {
  await clickButton("Start again");
  await find(".position", "(7)").waitFor();
  await find(".choice", "take(1)").click();
  await find(".history li", "Vanya").waitFor();
  code.writeFile(".vscode/settings.json", JSON.stringify({ "gamespec.language": "ru" }));
  await find("#again", "Начать заново").waitFor();
  await find("main:not([inert]) #verdict", "выигрывает").waitFor();
  assert.equal(await find(".history li").count(), 2);
  await selectTab("Таблица");
  await find(".legend", "выигрыш").waitFor();
});
