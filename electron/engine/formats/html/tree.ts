// Walks a page's elements without recursion, since a page may be thousands of tags deep.
import { hasChildren, isTag, isText, type AnyNode, type Element } from 'domhandler';

export const named = (names: string): Set<string> => new Set(names.split(' '));

/** In the order of the source. */
function* nodesIn(root: AnyNode): Generator<AnyNode> {
  for (let node: AnyNode | null = hasChildren(root) ? root.firstChild : null; node;) {
    yield node;
    if (hasChildren(node) && node.firstChild) node = node.firstChild;
    else {
      while (node && node !== root && !node.next) node = node.parent;
      node = node && node !== root ? node.next : null;
    }
  }
}

export const elementsIn = (root: AnyNode): IteratorObject<Element> => nodesIn(root).filter(isTag);

export const childrenOf = (element: Element): Element[] => element.children.filter(isTag);

export const parentOf = ({ parent }: AnyNode): Element | undefined =>
  parent && isTag(parent) ? parent : undefined;

export function siblingOf(element: Element, side: 'prev' | 'next'): Element | undefined {
  let node = element[side];
  while (node && !isTag(node)) node = node[side];
  return node ?? undefined;
}

export const wordsIn = (root: AnyNode): string =>
  Array.from(nodesIn(root).filter(isText), ({ data }) => data).join('');

export const hasClass = ({ attribs }: Element, name: RegExp): boolean =>
  attribs.class?.split(/\s+/).some((own) => name.test(own)) ?? false;
