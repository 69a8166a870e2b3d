// The paragraphs and table cells of a tagged PDF.
import { MAX_DEPTH } from '../../limits.ts';
import type { Tag, TaggedCell } from '../../page-layout/words.ts';
import { floats, listOf, pdfium, textFrom } from './pdfium.ts';
import type { View } from './view.ts';

/** These are parts of a paragraph. */
const INLINE = new Set([
  'Span',
  'Link',
  'Quote',
  'Reference',
  'Code',
  'Em',
  'Strong',
  'Sub',
  'NonStruct',
  'Lbl',
  'LBody',
  'Annot',
  'Form',
]);
const ROW_GROUPS = new Set(['THead', 'TBody', 'TFoot']);
const MOST_SPANNED = 1000;

const typeOf = (element: number): string =>
  textFrom((...to) => pdfium.FPDF_StructElement_GetType(element, ...to));

/** A child that is not an element, or has nothing on this page, is 0. */
const childrenOf = (element: number): number[] =>
  listOf(pdfium.FPDF_StructElement_CountChildren(element), (at) =>
    pdfium.FPDF_StructElement_GetChildAtIndex(element, at),
  );

function spanOf(cell: number, name: string): number {
  for (let at = 0; at < pdfium.FPDF_StructElement_GetAttributeCount(cell); at++) {
    const value = pdfium.FPDF_StructElement_Attr_GetValue(
      pdfium.FPDF_StructElement_GetAttributeAtIndex(cell, at),
      name,
    );
    const span = value && floats(1, (to) => pdfium.FPDF_StructElement_Attr_GetNumberValue(value, to))?.[0];
    if (span && span > 1) return Math.min(Math.round(span), MOST_SPANNED);
  }
  return 1;
}

/** By the number of the content that each marks. */
export function tagsOf({ page }: View): Map<number, Tag> {
  const tags = new Map<number, Tag>();
  const tree = pdfium.FPDF_StructTree_GetForPage(page);
  if (!tree) return tags;
  const seen = new Set<number>();
  const visit = (
    element: number,
    outer: Tag,
    table: TaggedCell['table'] | undefined,
    depth: number,
  ): void => {
    if (!element || seen.has(element) || depth > MAX_DEPTH) return;
    seen.add(element);
    const type = typeOf(element);
    const tag = INLINE.has(type) ? outer : { paragraph: seen.size, cells: outer.cells };
    const children = childrenOf(element);
    if (type === 'TR' && table) {
      const row = children.map((child) =>
        child ? { table, columns: spanOf(child, 'ColSpan'), rows: spanOf(child, 'RowSpan') } : null,
      );
      table.push(row);
      for (const [at, cell] of row.entries())
        if (cell) visit(children[at], { ...tag, cells: [...tag.cells, cell] }, undefined, depth + 1);
      return;
    }
    const inner = type === 'Table' ? [] : ROW_GROUPS.has(type) ? table : undefined;
    for (const [at, child] of children.entries()) {
      const id = child ? -1 : pdfium.FPDF_StructElement_GetChildMarkedContentID(element, at);
      if (id >= 0) tags.set(id, tag);
      visit(child, tag, inner, depth + 1);
    }
  };
  for (let at = 0; at < pdfium.FPDF_StructTree_CountChildren(tree); at++)
    visit(pdfium.FPDF_StructTree_GetChildAtIndex(tree, at), { paragraph: 0, cells: [] }, undefined, 0);
  pdfium.FPDF_StructTree_Close(tree);
  return tags;
}
