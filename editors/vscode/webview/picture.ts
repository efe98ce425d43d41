/** The style sheets of the pictures on the page. The page's content security policy allows no `<style>` element. */
const styleSheets = new Map<Element, CSSStyleSheet>();

/** Parses one of the server's SVG pictures, and adopts its `<style>` as a style sheet of the page. */
export function parsePicture(svg: string): Element {
  const stylePattern = /<style>(.*?)<\/style>/s;
  const parsed = new DOMParser().parseFromString(svg.replace(stylePattern, ""), "image/svg+xml");
  const picture = document.adoptNode(parsed.documentElement);
  const styleSheet = new CSSStyleSheet();
  styleSheet.replaceSync(stylePattern.exec(svg)?.[1] ?? "");
  styleSheets.set(picture, styleSheet);
  document.adoptedStyleSheets = [...styleSheets.values()];
  return picture;
}

/** Drops the style sheets of all pictures parsed so far. */
export function releasePictures(): void {
  styleSheets.clear();
}
