import type { Path, TreeSection } from "../src/protocol";
import { clamp, createCheckbox, createElement } from "./dom";
import { parsePicture } from "./picture";
import type { Session } from "./state";
import { translate } from "./text";

const SCROLL_MARGIN = 8;

/** The game tree: makes the nodes of the server's picture respond, and keeps the relevant nodes in view. */
export class TreeView {
  private scroller?: HTMLElement;
  /** The node to keep at the same offset in the scroller when the tree is next drawn. */
  private anchor?: { id: string; x: number; y: number; showsChildren: boolean };
  /** Identifies the root of the tree that is drawn. */
  private treeKey?: string;

  constructor(private readonly requestView: () => void) {}

  renderControls({ tree }: Session): HTMLElement[] {
    const setProof = (isProof: boolean) => {
      Object.assign(tree, { isProof, openPaths: null });
      this.requestView();
    };
    return [
      createCheckbox("proof", translate("Only the winning strategy"), tree.isProof, setProof),
      createElement(
        "span",
        { className: "faint" },
        translate("Click a position, or use the arrow keys, to unfold it."),
      ),
    ];
  }

  /** Call `mount` once the result is in the document. `treeKey` differs for trees with different roots. */
  render({ svg, nodes }: TreeSection, { tree }: Session, treeKey: string): HTMLElement {
    if (treeKey !== this.treeKey || !this.scroller?.isConnected) {
      this.anchor = undefined;
    } else if (!this.anchor) {
      this.setAnchor([], false);
    }
    this.treeKey = treeKey;
    const picture = parsePicture(svg);
    const items = [...picture.querySelectorAll<SVGElement>("[data-node]")];
    items.forEach((item, index) => {
      const { path, open } = nodes[Number(item.dataset.node)] ?? { path: [], open: false };
      const toggleNode = () => {
        if (path.length > 0 && item.hasAttribute("aria-expanded")) {
          const others = nodes.filter((node) => node.open && node.path !== path).map((node) => node.path);
          tree.openPaths = open ? others : [...others, path];
          this.setAnchor(path, !open);
          this.requestView();
        }
      };
      const actionsByKey: Record<string, () => void> = {
        Enter: toggleNode,
        " ": toggleNode,
        ArrowRight: open ? () => items[index + 1]?.focus() : toggleNode,
        ArrowLeft: open ? toggleNode : () => document.getElementById(formatNodeId(path.slice(0, -1)))?.focus(),
        ArrowDown: () => items[index + 1]?.focus(),
        ArrowUp: () => items[index - 1]?.focus(),
      };
      item.id = formatNodeId(path);
      item.onclick = toggleNode;
      item.onkeydown = (event) => {
        if (event.key in actionsByKey) {
          event.preventDefault();
          actionsByKey[event.key]?.();
        }
      };
    });
    this.scroller = createElement("div", { className: "scroller tree" }, picture);
    return this.scroller;
  }

  /** Scrolls a new tree to its root. In a redrawn tree, restores the anchor and shows any children just unfolded. */
  mount(): void {
    const { scroller, anchor } = this;
    this.anchor = undefined;
    const anchored = anchor && document.getElementById(anchor.id);
    const node = anchored ?? document.getElementById(formatNodeId([]));
    if (!scroller || !node) {
      return;
    }
    const bounds = measureWithin(node, scroller);
    if (!anchor || !anchored) {
      scroller.scrollBy(0, bounds.y + (bounds.height - scroller.clientHeight) / 2);
      return;
    }
    scroller.scrollBy(bounds.x - anchor.x, bounds.y - anchor.y);
    const children = [...scroller.querySelectorAll(`[data-parent="${node.dataset.node ?? ""}"]`)];
    if (anchor.showsChildren && children.length > 0) {
      scrollToChildren(scroller, node, children);
    }
  }

  private setAnchor(path: Path, showsChildren: boolean): void {
    const node = document.getElementById(formatNodeId(path));
    if (node && this.scroller) {
      const { x, y } = measureWithin(node, this.scroller);
      this.anchor = { id: node.id, x, y, showsChildren };
    }
  }
}

/** Scrolls by the least distance that shows all `children`. If they are too many, centres on `parent`. */
function scrollToChildren(scroller: HTMLElement, parent: Element, children: Element[]): void {
  const boxes = children.map((child) => measureWithin(child, scroller));
  const left = Math.min(...boxes.map((box) => box.left)) - SCROLL_MARGIN;
  const right = Math.max(...boxes.map((box) => box.right)) + SCROLL_MARGIN;
  // The label of an edge is above the child's box.
  const top = Math.min(...boxes.map((box) => box.top)) - 2 * SCROLL_MARGIN;
  const bottom = Math.max(...boxes.map((box) => box.bottom)) + SCROLL_MARGIN;
  const { y, height } = measureWithin(parent, scroller);
  scroller.scrollBy(
    Math.min(left, Math.max(0, right - scroller.clientWidth)),
    bottom - top <= scroller.clientHeight
      ? clamp(0, bottom - scroller.clientHeight, top)
      : y + (height - scroller.clientHeight) / 2,
  );
}

/** Returns the bounds of `element` relative to the top left corner of `container`. */
function measureWithin(element: Element, container: Element): DOMRect {
  const [inner, outer] = [element.getBoundingClientRect(), container.getBoundingClientRect()];
  return new DOMRect(inner.x - outer.x, inner.y - outer.y, inner.width, inner.height);
}

function formatNodeId(path: Path): string {
  return ["node", ...path].join("-");
}
