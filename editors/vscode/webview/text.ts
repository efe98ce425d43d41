import * as l10n from "@vscode/l10n";
import russianBundle from "../l10n/bundle.l10n.ru.json";

// The extension sets the page's `lang` to the server's locale.
l10n.config({ contents: document.documentElement.lang === "ru" ? russianBundle : {} });

/** Translates `message`, which must be a string literal, and substitutes `values` for `{0}`, `{1}` and so on. */
export function translate(message: string, ...values: string[]): string {
  return l10n.t(message, ...values);
}
