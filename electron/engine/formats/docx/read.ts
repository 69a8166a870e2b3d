// The text of a Word document, by ECMA-376.
import type { NoteText } from '../../text/scanned-pages.ts';
import type { Content } from '../containers/content.ts';
import type { ReadEmbedded, Remark } from '../documents/embedded.ts';
import { elementAt, elementsOf, type XmlElement } from '../documents/xml.ts';
import { LETTER_WIDTH, type Item } from '../word/items.ts';
import { documentText } from '../word/write.ts';
import { refuse } from '../wording.ts';
import { attribute, childrenOf, descendants, flagAt, numberOf, twipsOf, valueAt } from './elements.ts';
import { storesOf } from './forms.ts';
import { Numbering } from './numbering.ts';
import { Package, pathFrom, type Part } from './package.ts';
import { Story, type Shared } from './story.ts';
import { isWhite, Styles } from './styles.ts';

const SYMBOL_CHARSET = 2;

async function sharedBy(files: Package, main: Part, embedded: ReadEmbedded): Promise<Shared> {
  const rootOf = async (type: string): Promise<XmlElement | undefined> =>
    (await files.related(main, type))?.root;
  const styles = new Styles(await rootOf('styles'), await rootOf('theme'));
  const symbolFonts = elementsOf(await rootOf('fontTable'), 'font')
    .filter((font) => numberOf(valueAt(font, 'charset')) === SYMBOL_CHARSET)
    .map((font) => attribute(font, 'name') ?? '');
  const notes = new Map<string, { note: XmlElement; part: Part; items?: Item[] }>();
  for (const kind of ['footnote', 'endnote']) {
    const part = await files.related(main, `${kind}s`);
    for (const note of elementsOf(part?.root, kind))
      notes.set(`${kind}Reference ${attribute(note, 'id')}`, { note, part: part! });
  }
  const shared: Shared = {
    files,
    styles,
    embedded,
    numbering: new Numbering(await rootOf('numbering'), styles),
    stores: await storesOf(files, main),
    symbolFonts: new Set(symbolFonts),
    async noteItems(reference) {
      const found = notes.get(`${reference.name} ${attribute(reference, 'id')}`);
      // A note cannot have notes of its own.
      const inNote = { ...shared, noteItems: async () => undefined };
      return found && (found.items ??= await new Story(inNote, found.part).read(found.note));
    },
  };
  return shared;
}

async function marginsOf(shared: Shared, main: Part, sections: XmlElement[]): Promise<Item[]> {
  // Those of the first page and of even pages stay in the file when they are switched off.
  const isShown: Partial<Record<string, boolean>> = {
    first: sections.some((section) => flagAt(section, 'titlePg')),
    even: flagAt((await shared.files.related(main, 'settings'))?.root, 'evenAndOddHeaders') ?? false,
  };
  const margins = new Map<Part, Item>();
  for (const reference of sections.flatMap(childrenOf)) {
    const kind = (['header', 'footer'] as const).find((own) => reference.name === `${own}Reference`);
    const part = kind && (await shared.files.part(pathFrom(main, reference, 'id')));
    if (!kind || !part) continue;
    const margin = margins.get(part) ?? {
      kind,
      items: await new Story(shared, part).read(part.root),
      removed: 'hidden',
    };
    if (isShown[attribute(reference, 'type') ?? ''] !== false) margin.removed = undefined;
    margins.set(part, margin);
  }
  return [...margins.values()];
}

export async function docxText(
  entries: Map<string, Content>,
  remark: Remark,
  embedded: ReadEmbedded,
): Promise<NoteText> {
  const files = new Package(entries);
  const main = await files.main();
  const body = elementAt(main?.root, 'body');
  if (!main || !body) refuse('It is a damaged Word document.');
  const shared = await sharedBy(files, main, embedded);
  const sections = descendants(body, 'sectPr');
  const items = (await new Story(shared, main).read(body)).concat(await marginsOf(shared, main, sections));
  if (!isWhite(attribute(elementAt(main.root, 'background'), 'color') ?? 'white'))
    items.push({ kind: 'backdrop' });
  const page = elementAt(sections.at(-1), 'pgSz');
  const sides = ['w', 'h'].map((side) => twipsOf(attribute(page, side)) || LETTER_WIDTH);
  return documentText({ items, pageWidth: Math.min(...sides) }, remark, embedded);
}
