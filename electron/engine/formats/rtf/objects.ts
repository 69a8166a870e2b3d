// What RTF keeps in groups of its own: pictures, shapes, objects, equations and the data of form fields.
import { textIn, type XmlElement } from '../documents/xml.ts';
import { withSymbols } from '../layout/symbols.ts';
import { storedControl, UNREAD_CONTROL } from '../word/active-x.ts';
import { equationText } from '../word/equations.ts';
import type { FormData } from '../word/fields.ts';
import { hasWords, isNearlyWhite, type Item } from '../word/items.ts';
import { dataOf, destinationOf, groupsIn, isControl, ownText, settingsIn, type Group } from './parse.ts';

/** Reads a group as a flow of text of its own. */
export interface GroupReader {
  itemsOf(group: Group): Item[];
  textOf(group: Group): string;
}

/** The `\ffres` of a field that still has its default. */
const UNANSWERED = 25;
const REMOVALS = /^(?:striked?|v|deleted|plain)$/;
const MOST_REMOVALS = 8;
const TWIPS_PER_PIXEL = 15;
const FORM_KINDS: Partial<Record<number, FormData['kind']>> = { 1: 'FORMCHECKBOX', 2: 'FORMDROPDOWN' };

/** A group's content, without the word that names it. */
export function contentOf(group: Group | undefined): Group {
  const name = group && destinationOf(group);
  return (
    group?.slice(
      1 + group.findIndex((node) => typeof node === 'object' && 'word' in node && node.word === name),
    ) ?? []
  );
}

export function pictureOf(picture: Group, shown?: { width: number; height: number }): Item {
  const settings = settingsIn(picture);
  const isBitmap = settings.has('pngblip') || settings.has('jpegblip');
  const side = (name: string, axis: string): number | undefined => {
    const twips =
      settings.get(`pic${name}goal`) || (isBitmap ? (settings.get(`pic${name}`) ?? 0) * TWIPS_PER_PIXEL : 0);
    return (twips * (settings.get(`picscale${axis}`) || 100)) / 100 || undefined;
  };
  return {
    kind: 'picture',
    key: picture,
    width: shown?.width || side('w', 'x'),
    height: shown?.height || side('h', 'y'),
    isCropped: ['l', 'r', 't', 'b'].some((edge) => settings.get(`piccrop${edge}`)! > 0),
    bytes: async () => dataOf(picture),
  };
}

/** A shape comes with a copy for older readers, which is read only if the shape itself gives nothing. */
export function shapeItems(shape: Group, reader: GroupReader): Item[] {
  const parts = shape
    .filter((node) => Array.isArray(node))
    .flatMap((part) =>
      destinationOf(part) === 'shpinst' ? part.filter((node) => Array.isArray(node)) : [part],
    );
  const having = (...names: string[]): Group[] =>
    parts.filter((part) => names.includes(destinationOf(part) ?? ''));
  const properties = new Map(
    having('sp').map((own) => [ownText(groupsIn(own, 'sn')[0]).trim(), groupsIn(own, 'sv')[0]]),
  );
  const place = new Map(
    [...shape, ...(groupsIn(shape, 'shpinst')[0] ?? [])].flatMap((node) =>
      typeof node === 'object' && 'word' in node ? [[node.word, node.param ?? 0]] : [],
    ),
  );
  const shown = {
    width: place.get('shpright')! - place.get('shpleft')!,
    height: place.get('shpbottom')! - place.get('shptop')!,
  };
  const boxed = (group: Group | undefined): Item => ({
    kind: 'text-box',
    items: reader.itemsOf(contentOf(group)),
  });
  const texts = having('shptxt');
  if (texts.length === 0 && properties.has('gtextUNICODE')) texts.push(properties.get('gtextUNICODE')!);
  const own = [
    ...texts.map(boxed),
    ...groupsIn(properties.get('pib'), 'pict').map((picture) => pictureOf(picture, shown)),
    ...having('shp', 'shpgrp').flatMap((inner) => shapeItems(inner, reader)),
  ];
  if (properties.has('pInkData')) own.push({ kind: 'left-out', noun: 'ink drawing' });
  const items =
    own.length > 0
      ? own
      : having('shprslt')
          .map(boxed)
          .filter((copy) => hasWords([copy]));
  if (place.get('shpfblwtxt')) items.push({ kind: 'backdrop' });
  return ownText(properties.get('fHidden')).trim() === '1'
    ? items.map((item) => ({ ...item, removed: 'hidden' }))
    : items;
}

/** For the shape that is a page's background. */
export function isColoured(shape: Group): boolean {
  const fill = groupsIn(shape, 'sp').find((own) => ownText(groupsIn(own, 'sn')[0]).trim() === 'fillColor');
  const colour = Number(ownText(groupsIn(fill, 'sv')[0]) || 0xffffff);
  return !isNearlyWhite([0, 8, 16].map((shift) => (colour >> shift) & 0xff));
}

export function objectItems(object: Group, reader: GroupReader): Item[] {
  const name = ownText(groupsIn(object, 'objclass')[0]).trim();
  const control = /^Forms\.(?:(TextBox|ComboBox)|CheckBox|OptionButton|ToggleButton)\./i.exec(name);
  if (control) return storedControl(control[1] ? 'text' : 'box', dataOf(groupsIn(object, 'objdata')[0]));
  if (settingsIn(object).has('objocx')) return [UNREAD_CONTROL];
  const shown = reader.itemsOf(contentOf(groupsIn(object, 'result')[0]));
  return hasWords(shown) ? shown : [{ kind: 'left-out', noun: 'embedded object' }];
}

export function formDataOf(field: Group, reader: GroupReader): FormData | undefined {
  // Word puts it in the field's code, and LibreOffice after the result.
  const inCode = groupsIn(field, 'fldinst')[0];
  const data =
    field.find((node) => Array.isArray(node) && destinationOf(node) === 'formfield') ??
    (groupsIn(inCode, 'field').length === 0 ? groupsIn(inCode, 'formfield')[0] : undefined);
  if (!Array.isArray(data)) return undefined;
  const settings = settingsIn(data);
  const [result = UNANSWERED, texts] = [
    settings.get('ffres'),
    (name: string) => groupsIn(data, name).map((own) => reader.textOf(contentOf(own))),
  ];
  return {
    kind: FORM_KINDS[settings.get('fftype') ?? 0],
    choice: result === UNANSWERED ? settings.get('ffdefres') : result,
    entries: texts('ffl'),
    defaultText: texts('ffdeftext').at(0),
  };
}

/** Each part of an equation is a group, named as in DOCX with an `m` before it. */
function elementOf(own: Group, reader: GroupReader, around: Group = []): XmlElement {
  // Striking out or hiding a part does so to all that it holds.
  const removals = [
    ...around,
    ...own.filter((node) => !Array.isArray(node) && isControl(node) && REMOVALS.test(node.word)),
  ];
  const group = [...around, ...own];
  const word = group.find(
    (node) => typeof node === 'object' && 'word' in node && /^m[a-zA-Z]/.test(node.word),
  );
  const name = typeof word === 'object' && 'word' in word ? word.word.slice(1) : '';
  if (name === 'r' || name.endsWith('Chr') || name === 'chr')
    return { name, attributes: {}, children: [reader.textOf(group)] };
  const inner = group
    .filter((node) => Array.isArray(node))
    .map((part) => elementOf(part, reader, removals.slice(-MOST_REMOVALS)));
  // A group with no name only carries formatting.
  const children = inner.flatMap((child) => (child.name === '' ? child.children : child));
  const loose =
    ownText(group).trim() === '' || name.endsWith('Pr')
      ? []
      : [elementOf([{ word: 'mr' }, ...group.filter((node) => !Array.isArray(node))], reader)];
  return { name, attributes: {}, children: name === 'mathPict' ? [] : [...children, ...loose] };
}

/** The equation, and then whatever was struck out or hidden in it, to be counted. */
export function equationItems(equation: Group, reader: GroupReader): Item[] {
  const removed: Item[] = [];
  const textOf = (group: Group): string => {
    const texts = reader.itemsOf(group).filter((item) => item.kind === 'text');
    for (const item of texts) if (item.removed) removed.push(item);
    return texts.map((item) => (item.removed ? '' : withSymbols(item.text, item.font))).join('');
  };
  const text = equationText(elementOf(equation, { ...reader, textOf }), {
    runText: (element) => (element.name === 'r' ? textIn(element) : undefined),
    setting: textIn,
  });
  return [{ kind: 'equation', text }, ...removed];
}
