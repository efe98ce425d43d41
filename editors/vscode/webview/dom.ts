export type Child = Node | string | false | null;

/** A string in `children` becomes a text node, never markup. `false` and `null` are skipped. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== null));
  return element;
}

export function createCheckbox(
  id: string,
  label: string,
  checked: boolean,
  onChange: (checked: boolean) => void,
): HTMLLabelElement {
  const input = createElement("input", { id, type: "checkbox", checked, onchange: () => onChange(input.checked) });
  return createElement("label", {}, input, label);
}

/** Returns the nodes of `text`, in which backticks delimit code. */
export function renderProse(text: string): Child[] {
  return text.split("`").map((part, index) => (index % 2 === 1 ? createElement("code", {}, part) : part));
}

/** Replaces the children of `parent`. Focus within it moves to the element with the same id, or to the first move. */
export function replaceContent(parent: HTMLElement, children: Node[]): void {
  const focused = document.hasFocus() && parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...children);
  if (focused) {
    const same = document.getElementById(focused.id);
    const next = same?.matches(":disabled") === false ? same : parent.querySelector<HTMLElement>(".cell, .choice");
    (next ?? parent).focus({ preventScroll: true });
  }
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}
