// Between a note's offsets and the screen. A block's text nodes hold its text exactly, and nothing else.

function blockOf(node: Node): HTMLElement | null | undefined {
  return (node instanceof Element ? node : node.parentElement)?.closest<HTMLElement>('[data-start]');
}

/** Where the character at an offset is, if its block is drawn. */
export function boxAt(frame: Element, offset: number): DOMRect | undefined {
  const block = [...frame.querySelectorAll<HTMLElement>('[data-start]')].find(
    ({ dataset }) => Number(dataset.start) <= offset && offset < Number(dataset.end),
  );
  if (!block) return undefined;
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  let left = offset - Number(block.dataset.start);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    if (left < node.length) {
      const range = new Range();
      range.setStart(node, left);
      range.setEnd(node, left + 1);
      return [...range.getClientRects()].at(-1);
    }
    left -= node.length;
  }
  return undefined;
}

/** The gap between characters that is nearest to a point. */
export function offsetAt(frame: Element, x: number, y: number): number | undefined {
  const caret = document.caretRangeFromPoint(x, y);
  const block = caret && blockOf(caret.startContainer);
  if (!caret || !block || !frame.contains(block)) return undefined;
  caret.setStart(block, 0);
  return Number(block.dataset.start) + caret.toString().length;
}
