// The worksheet command in real VS Code. The tests share one session and run in order.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { Workbench } from "./workbench.ts";

const GAME = `const SIZE = 7
state n
start SIZE
move take(k in 1..2) when k <= n: n -= k
ask "How many moves win?": len(winning_moves(start))
assert winning(start)
`;

const code = new Workbench();
const outputPath = join(code.workspaceDirectory, "варианты.html");

before(async () => {
  code.writeFile("stones.game", GAME);
  await code.start({ isTrusted: true, settings: { "gamespec.language": "ru" } });
  await code.openFile("stones.game");
  await code.findStatusItem("Решено").waitFor();
});
after(() => code.stop());

/** Waits for the prompt whose default matches `expectedDefault`, and submits `value`. */
async function submitPrompt(expectedDefault: RegExp, value: string): Promise<void> {
  const input = code.page.locator(".quick-input-box input");
  await code.waitUntil(async () => expectedDefault.test(await input.inputValue()));
  await input.fill(value);
  await input.press("Enter");
}

async function runWorksheetCommand(defaults: [RegExp, RegExp, RegExp], count: string): Promise<void> {
  await code.runCommand("Create a worksheet");
  await submitPrompt(defaults[0], "SIZE=1..9");
  await submitPrompt(defaults[1], count);
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "и решения" }).click();
  await submitPrompt(defaults[2], outputPath);
}

code.defineTest("too few valid combinations show the claim that rejects them", async () => {
  await runWorksheetCommand([/^SIZE=7\.\.7$/, /^30$/, /stones\.docx$/], "7");
  const dialog = code.page.locator(".monaco-dialog-box", { hasText: "6 из 9, а требуется 7" });
  assert.match(await dialog.innerText(), /assert winning\(start\)/);
  assert.equal(existsSync(outputPath), false);
  await code.saveScreenshot("worksheet-error");
  await dialog.getByRole("button", { name: "OK" }).click();
});

code.defineTest("the worksheet is written with the previous options as defaults", async () => {
  await runWorksheetCommand([/^SIZE=1\.\.9$/, /^7$/, /варианты\.html$/], "6");
  const notification = code.page.locator(".notification-list-item", { hasText: "варианты.html" });
  await notification.getByRole("button", { name: "Открыть" }).waitFor();
  const page = readFileSync(outputPath, "utf8");
  assert.equal(page.match(/>Вариант \d</g)?.length, 6);
  assert.match(page, />Ответы<[^]*>Разбор варианта 6</);
});
