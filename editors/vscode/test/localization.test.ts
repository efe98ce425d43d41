// Checks that the English and Russian texts of the extension have the same keys. Does not start VS Code.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";

const EXTENSION_DIRECTORY = resolve(import.meta.dirname, "..");

const readText = (path: string) => readFileSync(resolve(EXTENSION_DIRECTORY, path), "utf8");
const readBundle = (path: string) => JSON.parse(readText(path)) as Record<string, string>;
const listFiles = (pattern: string) => globSync(pattern, { cwd: EXTENSION_DIRECTORY });

/** Returns the distinct values of the first group of `pattern` in `text`. */
function collectMatches(text: string, pattern: RegExp): Set<string> {
  return new Set(text.matchAll(pattern).map((match) => match[1] ?? ""));
}

/** Asserts that `russian` is in Cyrillic and has the placeholders, commands and code of `english`. */
function assertTranslation(english: string, russian = ""): void {
  assert.match(russian, /[а-я]/i, `no Russian text for ${english}`);
  const invariantParts = /(\{\d\}|\(command:[^)]*\)|`+[^`]+`+)/g;
  assert.deepEqual(collectMatches(russian, invariantParts), collectMatches(english, invariantParts));
}

test("each key of the manifest has an English and a Russian text", () => {
  const [english, russian] = [readBundle("package.nls.json"), readBundle("package.nls.ru.json")];
  const keys = collectMatches(readText("package.json"), /"%([\w.]+)%"/g);
  assert.deepEqual(new Set(Object.keys(english)), keys);
  assert.deepEqual(new Set(Object.keys(russian)), keys);
  Object.entries(english).forEach(([key, text]) => assertTranslation(text, russian[key]));
});

test("the Russian bundle has exactly the messages that the code translates", () => {
  const source = listFiles("{src,webview}/**/*.ts").map(readText).join("\n");
  const russian = readBundle("l10n/bundle.l10n.ru.json");
  assert.deepEqual(new Set(Object.keys(russian)), collectMatches(source, /\btranslate\(\s*"([^"]+)"/g));
  Object.entries(russian).forEach(([english, text]) => assertTranslation(english, text));
});

test("each walkthrough page has a Russian version", () => {
  const pages = collectMatches(readText("package.json"), /"(walkthrough\/\w+)\.md"/g);
  assert.equal(listFiles("walkthrough/*").length, 2 * pages.size);
  pages.forEach((page) => assertTranslation(readText(`${page}.md`), readText(`${page}.nls.ru.md`)));
});
