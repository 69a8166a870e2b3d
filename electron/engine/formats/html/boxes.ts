// The part that an element plays in the layout of a page.
import { isText, type Element } from 'domhandler';
import { pixelsOf, type Declared } from './declarations.ts';
import { childrenOf, named, parentOf } from './tree.ts';

/** `apart` is on the line but never touches its neighbours, `rows` is a table's head, body or foot, and `none` takes no room. */
export type Box = 'inline' | 'apart' | 'block' | 'paragraph' | 'table' | 'rows' | 'row' | 'cell' | 'none';

const PARAGRAPHS = named('p h1 h2 h3 h4 h5 h6 section article blockquote pre hr');
const BLOCKS = named(
  'html body div li ul ol menu dir dl dt dd caption header footer address form fieldset legend center main nav aside figure figcaption details summary dialog hgroup search listing xmp plaintext marquee',
);
const TABLE_PARTS = new Map(
  Object.entries({
    table: 'table',
    thead: 'table-row-group',
    tbody: 'table-row-group',
    tfoot: 'table-row-group',
    tr: 'table-row',
    td: 'table-cell',
    th: 'table-cell',
  }),
);
const APART = named('button output');
/** In pixels. Less than this is only the edge of a highlight. */
const WIDTH_OF_A_SPACE = 4;

function hasRoomBeside(style: Declared): boolean {
  return ['margin', 'padding'].some((name) => {
    const [top, right = top, , left = right] = style[name]?.split(' ') ?? [];
    const sides = [style[`${name}-left`] ?? left, style[`${name}-right`] ?? right];
    return sides.some((side) => pixelsOf(side) >= WIDTH_OF_A_SPACE);
  });
}

/** Whether a cell holds a part of the page, with headings that need lines of their own, and not one value. */
function holdsPartOfPage(cell: Element, isSaidSo: boolean): boolean {
  const parts = cell.children.filter((node) => (isText(node) ? node.data.trim() !== '' : 'attribs' in node));
  const blocks = childrenOf(cell).filter(
    ({ name }) => PARAGRAPHS.has(name) || BLOCKS.has(name) || name === 'table',
  );
  if (parts.length > 1 && blocks.some(({ name }) => /^h\d$/.test(name))) return true;
  return isSaidSo && (blocks.length > 1 || blocks[0]?.name === 'table');
}

function laysOutPage(row: Element): boolean {
  const isSaidSo = /^(?:presentation|none)$/.test(parentOf(parentOf(row) ?? row)?.attribs.role ?? '');
  return childrenOf(row).some((cell) => holdsPartOfPage(cell, isSaidSo));
}

export function boxOf(element: Element, style: Declared, parent: { box: Box; isFlex?: boolean }): Box {
  const { name, attribs } = element;
  const isClosed = 'hidden' in attribs || (name === 'dialog' && !('open' in attribs));
  if (parent.box === 'none' || (style.display ?? (isClosed && 'none')) === 'none') return 'none';
  if (style.visibility === 'collapse' && name === 'tr') return 'none';
  // A sheet may stack a table's cells for a narrow screen, but they are still its cells.
  const display = TABLE_PARTS.get(name) ?? style.display ?? '';
  const isInTable = parent.box === 'table' || parent.box === 'rows';
  if (/^(?:inline-)?table$/.test(display)) return 'table';
  if (/^table-.*group$/.test(display)) return parent.box === 'table' ? 'rows' : 'block';
  if (display === 'table-row') return isInTable && !laysOutPage(element) ? 'row' : 'block';
  if (display === 'table-cell')
    return isInTable || parent.box === 'row' ? 'cell' : TABLE_PARTS.has(name) ? 'block' : 'apart';

  const isFloated = /left|right/.test(style.float ?? '');
  const isSetApart = parent.isFlex || isFloated;
  if (display.startsWith('inline') || display === 'contents')
    return isSetApart || display.includes('-') || name === 'li' || hasRoomBeside(style) ? 'apart' : 'inline';
  if (PARAGRAPHS.has(name)) return 'paragraph';
  if (isFloated && !BLOCKS.has(name)) return 'apart';
  if (BLOCKS.has(name) || /^(?:block|flex|grid|list-item|flow-root|table-caption)$/.test(display))
    return 'block';
  return isSetApart || APART.has(name) || hasRoomBeside(style) ? 'apart' : 'inline';
}
