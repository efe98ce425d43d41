// Run-time text. `vscode.l10n` follows only the display language, so the bundle is loaded here, by `getLocale`.
import * as l10n from "@vscode/l10n";
import * as vscode from "vscode";
import russianBundle from "../l10n/bundle.l10n.ru.json";

export type Locale = "en" | "ru";

/** Returns the setting `gamespec.language`, or the display language if that is `auto`. */
export function getLocale(): Locale {
  const setting = vscode.workspace.getConfiguration("gamespec").get<string>("language");
  const tag = setting === "en" || setting === "ru" ? setting : vscode.env.language;
  return /^ru\b/i.test(tag) ? "ru" : "en";
}

/** Translates `message`, which must be a string literal, and substitutes `values` for `{0}`, `{1}` and so on. */
export function translate(message: string, ...values: (string | number)[]): string {
  l10n.config({ contents: getLocale() === "ru" ? russianBundle : {} });
  return l10n.t(message, ...values);
}
