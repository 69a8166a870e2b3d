// What is drawn in a Word document: text boxes, pictures, diagrams and objects, in DrawingML or VML.
import { elementAt, textIn, type XmlElement } from '../documents/xml.ts';
import type { Item, Picture } from '../word/items.ts';
import { attribute, childrenOf, chosenForm, descendants, isOn, numberOf, twipsOf } from './elements.ts';
import { activeXItems } from './forms.ts';
import { pathFrom, type Package, type Part } from './package.ts';

export interface DrawingSource {
  files: Package;
  part: Part;
  itemsOf(textBox: XmlElement): Promise<Item[]>;
}

type Frame = Pick<Picture, 'width' | 'height'> & Pick<Item, 'removed'>;

const EMU_PER_TWIP = 635;
const TWIPS_PER_PIXEL = 15;
const LEFT_OUT = new Map([
  ['chart', 'chart'],
  ['contentPart', 'ink drawing'],
  ['ink', 'ink drawing'],
  ['OLEObject', 'embedded object'],
  ['objectEmbed', 'embedded object'],
  ['objectLink', 'embedded object'],
  ['oleObj', 'embedded object'],
  ['movie', 'film'],
]);
/** The kinds of graphic whose text, if they have any, is found below. */
const KNOWN_GRAPHIC = /(?:picture|wordprocessing\w+|lockedCanvas|diagram|chart|chartex|table)$/;

/** DrawingML's own paragraphs, as diagrams have them. */
function paragraphsIn(element: XmlElement | undefined): Item[] {
  const runItem = (run: XmlElement): Item => {
    const properties = elementAt(run, 'rPr');
    const baseline = numberOf(attribute(properties, 'baseline')) ?? 0;
    return {
      kind: 'text',
      text: run.name === 'br' ? '\n' : textIn(elementAt(run, 't')),
      font: attribute(elementAt(properties, 'latin'), 'typeface'),
      removed: /^(?:sng|dbl)/.test(attribute(properties, 'strike') ?? '') ? 'struck' : undefined,
      ...(baseline !== 0 && { position: baseline > 0 ? 'raised' : 'lowered' }),
    };
  };
  return descendants(element, 'p').flatMap((paragraph): Item[] => [
    ...childrenOf(paragraph).map(runItem),
    { kind: 'edge', next: 'endLine' },
  ]);
}

function frameOf(element: XmlElement, outer: Frame): Frame {
  const extent = elementAt(element, 'extent');
  if (extent) {
    const [width, height] = ['cx', 'cy'].map((name) => twipsOf(attribute(extent, name), 1 / EMU_PER_TWIP));
    const isHidden = isOn(attribute(elementAt(element, 'docPr'), 'hidden') ?? '0');
    return { width, height, removed: isHidden ? 'hidden' : outer.removed };
  }
  const { style } = element.attributes;
  if (!style) return outer;
  const length = (name: string): number | undefined =>
    twipsOf(new RegExp(`(?:^|;) ?${name}:([^;]*)`).exec(style)?.[1], TWIPS_PER_PIXEL);
  return {
    width: outer.width ?? length('width'),
    height: outer.height ?? length('height'),
    removed: /visibility: ?hidden/.test(style) ? 'hidden' : outer.removed,
  };
}

function isCropped(fill: XmlElement): boolean {
  const edges =
    fill.name === 'imagedata'
      ? Object.entries(fill.attributes).filter(([name]) => name.startsWith('crop'))
      : Object.entries(elementAt(fill, 'srcRect')?.attributes ?? {});
  return edges.some(([, share]) => (numberOf(share) ?? 0) > 0);
}

export async function drawingItems(
  element: XmlElement,
  source: DrawingSource,
  outer: Frame = {},
): Promise<Item[]> {
  const { files, part } = source;
  const { name } = element;
  const frame = frameOf(element, outer);
  const { removed } = frame;
  const boxed = (items: Item[]): Item[] => [{ kind: 'text-box', items, removed }];
  // An object comes with a picture of itself.
  const object =
    name === 'control'
      ? element
      : childrenOf(element).find((own) => own.name === 'control' || LEFT_OUT.has(own.name));
  if (object?.name === 'control') return activeXItems(files, pathFrom(part, object, 'id'));
  const noun = LEFT_OUT.get((object ?? element).name);
  if (noun && (name === 'object' || name === 'graphicData' || !object))
    return [{ kind: 'left-out', noun, removed }];
  if (name === 'txbxContent') return boxed(await source.itemsOf(element));
  if (name === 'txBody') return boxed(paragraphsIn(element));
  if (name === 'textpath') return boxed([{ kind: 'text', text: attribute(element, 'string') ?? '' }]);
  if (name === 'relIds') {
    const diagram = await files.part(pathFrom(part, element, 'dm'));
    return diagram ? boxed(paragraphsIn(diagram.root)) : [{ kind: 'left-out', noun: 'diagram', removed }];
  }
  if (name === 'blipFill' || name === 'imagedata') {
    const path =
      pathFrom(part, elementAt(element, 'blip'), 'embed') ??
      pathFrom(part, element, 'id') ??
      pathFrom(part, element, 'relid');
    const picture: Item = {
      kind: 'picture',
      key: path ?? element,
      bytes: () => files.bytes(path),
      isCropped: isCropped(element),
      ...frame,
    };
    // Word gives an empty `imagedata` to shapes that have no picture.
    return name === 'imagedata' && !path && !attribute(element, 'id') && !attribute(element, 'src')
      ? []
      : [picture];
  }
  const found: Item[][] = [];
  const inner = name === 'AlternateContent' ? chosenForm(element) : element;
  for (const child of childrenOf(inner)) found.push(await drawingItems(child, source, frame));
  const items = found.flat();
  const isBehindText =
    isOn(attribute(element, 'behindDoc') ?? '0') || /z-index: ?-/.test(element.attributes.style ?? '');
  if (isBehindText) items.push({ kind: 'backdrop' });
  const isUnknown =
    name === 'graphicData' && items.length === 0 && !KNOWN_GRAPHIC.test(attribute(element, 'uri') ?? '');
  return isUnknown ? [{ kind: 'left-out', noun: 'drawing', removed }] : items;
}
