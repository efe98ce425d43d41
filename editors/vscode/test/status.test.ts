// The status bar, the walkthrough, the colour of hints, and the Russian locale.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { Workbench } from "./workbench.ts";

const FILES = {
  "graph.game": "start A\nposition A -> B, Ending\nposition B\n",
  "endless.game": `limit 1_000_000_000_000
state n
start 0
move step when sum((n + i * i) % 7 for i in 1..n % 3 + 2000) > 0: n += 1
# note
`,
  "камни.game": `game камни
players Петя, Ваня
state куча
start 4
move взять(k in 1..2) when k <= куча: куча -= k
assert losing(3)
ask кучя
`,
};

const code = new Workbench();
const findHover = (text: string | RegExp) => code.page.locator(".monaco-hover:not(.hidden)", { hasText: text });

before(async () => {
  Object.entries(FILES).forEach(([name, text]) => code.writeFile(name, text));
  await code.start({ isTrusted: true });
});
after(() => code.stop());

/** Returns the relative luminance, as WCAG defines it, of a computed `rgb(...)` colour. */
function computeLuminance(color: string): number {
  const [red = 0, green = 0, blue = 0] = Array.from(color.matchAll(/\d+/g), ([digits]) => {
    const channel = Number(digits) / 255;
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

code.defineTest("the walkthrough explains the labels beside an example", async () => {
  await code.runCommand("Welcome: Open Walkthrough...");
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "Get started with gamespec" }).click();
  await code.page.getByRole("button", { name: "New game from example", exact: true }).click();
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "01" }).click();
  await code.findLine(/⇒/).first().waitFor();
  await code.saveScreenshot("walkthrough-example");
  await code.page.locator(".tab", { hasText: "Welcome" }).click();
  await code.page.getByText("Read who wins").click();
  await code.page.getByText("can force a win by their second move").waitFor();
});

code.defineTest("the walkthrough's Play button opens the example", async () => {
  await code.page.getByText("Play against the solver").click();
  await code.page.getByRole("button", { name: "Play", exact: true }).click();
  await code.page.locator(".tab", { hasText: "Game:" }).waitFor();
  await code.waitUntil(async () => {
    const counts = await Promise.all(code.page.frames().map((frame) => frame.locator(".choice").count()));
    return counts.some((count) => count > 0);
  });
});

code.defineTest("an undeclared position is not reported as a limit", async () => {
  await code.runCommand("View: Close All Editors");
  await code.page.getByRole("button", { name: "Don't Save" }).click();
  await code.openFile("graph.game");
  await code.findStatusItem("Undeclared positions").waitFor();
});

code.defineTest("hints have the contrast of body text in the light theme", async () => {
  const hint = code.findLine(/⇒/).first().locator("span > span", { hasText: "⇒" }).first();
  const foreground = await hint.evaluate((span) => getComputedStyle(span).color);
  const editor = code.page.locator(".monaco-editor-background");
  const background = await editor.first().evaluate((element) => getComputedStyle(element).backgroundColor);
  const contrastRatio = (computeLuminance(background) + 0.05) / (computeLuminance(foreground) + 0.05);
  assert.ok(contrastRatio >= 4.5, `${foreground} on ${background} has a contrast ratio of ${contrastRatio}`);
});

code.defineTest("a stopped search stays stopped until its rules change", async () => {
  await code.openFile("endless.game");
  await code.findStatusItem("positions").filter({ hasText: "gamespec" }).waitFor();
  await code.findStatusItem("Solving").click();
  await code.findStatusItem("Stopped").waitFor();
  await code.goTo(5, 7);
  await code.page.keyboard.type("s\nask 6 * 7");
  await code.findLine(/⇒\s42/).waitFor();
  await code.goTo(3, 7);
  await code.retryUntilVisible(findHover("Solving is stopped"), () => code.runCommand("Show or Focus Hover"));
  assert.ok(await code.findStatusItem("Stopped").isVisible());
  await code.saveScreenshot("stopped");
  await code.replaceText(1, 7, "1_000_000_000_000".length, "100");
  await code.findStatusItem("Over the limit").waitFor();
});

code.defineTest("gamespec.language translates hints, diagnostics and fixes", async () => {
  await code.openFile("камни.game");
  await code.findLine(/⇒\sholds/).waitFor();
  code.writeFile(".vscode/settings.json", JSON.stringify({ "gamespec.language": "ru" }));
  await code.findLine(/⇒\sверно/).waitFor();
  await code.findStatusItem("Есть ошибки").waitFor();
  await code.goTo(7, 6);
  await code.retryUntilVisible(findHover(/[а-я]{4,} .*кучя|кучя.* [а-я]{4,}/), () =>
    code.runCommand("Show or Focus Hover"),
  );
  await code.saveScreenshot("russian-diagnostic");
  const fix = code.page.locator(".action-widget .monaco-list-row", { hasText: /Заменить.*куча/ });
  await code.retryUntilVisible(fix, () => code.runCommand("Quick Fix..."));
  await code.saveScreenshot("russian-fix");
  await code.page.keyboard.press("Escape");
});

code.defineTest("gamespec.language translates the lenses and the panel", async () => {
  await code.page.locator(".codelens-decoration a", { hasText: "Игра" }).click();
  await code.panel.getByRole("tab", { name: "Таблица" }).waitFor();
  await code.panel.locator(".choice", { hasText: "взять(1)" }).waitFor();
  assert.doesNotMatch(await code.panel.locator("body").innerText(), /[a-z]{3,}/);
});

code.defineTest("gamespec.language selects the Russian examples", async () => {
  await code.runCommand("gamespec: New game from example");
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "Самая простая игра" }).click();
  await code.findLine(/начальная\sпозиция/).waitFor();
});
