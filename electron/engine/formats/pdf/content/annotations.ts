// A page's annotations and form fields, as a viewer shows them.
import { decodeXML } from 'entities';
import { PASSAGES } from '../../layout/omissions.ts';
import { around, grown, type Point, type Rect } from '../../page-layout/geometry.ts';
import { pixelsIn } from './objects.ts';
import { allocate, floats, free, listOf, memory, pdfium, textFrom } from './pdfium.ts';
import { moved, movedRect, type View } from './view.ts';

export interface Annotations {
  /** Form fields that hold text, and text typed onto the page. */
  texts: (Rect & { text: string; isField: boolean })[];
  boxes: (Rect & { isTicked: boolean })[];
  /** Sticky notes and stamps. */
  comments: string[];
  /** What was written about a passage that is highlighted, underlined or struck out. */
  markedComments: string[];
  strikes: Rect[];
  redactions: Rect[];
  /** Those that may be opaque. A filled rectangle is solid. */
  covers: (Rect & { isSolid: boolean })[];
  strokes: Point[][];
  pictures: (Rect & { pixels: number })[];
  /** PDFium's handles of attached files. */
  files: number[];
  /** What is not read, as a noun for each. */
  leftOut: string[];
}

/** In the order of PDFium's numbers for them. */
const SUBTYPES = [
  ...'Unknown Text Link FreeText Line Square Circle Polygon PolyLine Highlight Underline Squiggly StrikeOut Stamp Caret'.split(
    ' ',
  ),
  ...'Ink Popup FileAttachment Sound Movie Widget Screen PrinterMark TrapNet Watermark 3D RichMedia XFAWidget Redact'.split(
    ' ',
  ),
];
const WITHOUT_CONTENT = new Set(['Link', 'Popup', 'PrinterMark', 'TrapNet']);
const MARKUP = new Set(['Highlight', 'Underline', 'Squiggly', 'StrikeOut']);
const MEDIA = new Set(['Sound', 'Movie', 'Screen', '3D', 'RichMedia']);
const OPAQUE = new Set(['FreeText', 'Line', 'Square', 'Circle', 'Polygon', 'Highlight', 'Stamp', 'Ink']);
const [HIDDEN, NO_VIEW] = [2, 32];
const [CHECK_BOX, RADIO_BUTTON, COMBO_BOX, LIST_BOX, TEXT_FIELD, SIGNATURE] = [2, 3, 4, 5, 6, 7];
const PASSWORD = 1 << 13;
const NORMAL = 0;

const tidy = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .trim();

const stringOf = (annotation: number, key: string): string =>
  tidy(textFrom((...to) => pdfium.FPDFAnnot_GetStringValue(annotation, key, ...to)));

/** The words of its rich text, which is XHTML. */
function richText(annotation: number): string {
  const markup = textFrom((...to) => pdfium.EPDFAnnot_GetRichContent(annotation, ...to));
  return tidy(decodeXML(markup.replace(/<\/p>|<br\s*\/>/g, '\n').replace(/<[^<>]*>/g, '')));
}

/** The words that its appearance draws. */
function drawnText(annotation: number): string {
  if (!pdfium.EPDFAnnot_HasAppearanceStream(annotation, NORMAL)) return '';
  const document = pdfium.EPDFAnnot_ExportAppearanceAsDocument(annotation);
  if (!document) return '';
  const page = pdfium.FPDF_LoadPage(document, 0);
  const text = pdfium.FPDFText_LoadPage(page);
  const codes = listOf(pdfium.FPDFText_CountChars(text), (at) =>
    String.fromCharCode(pdfium.FPDFText_GetUnicode(text, at)),
  );
  pdfium.FPDFText_ClosePage(text);
  pdfium.FPDF_ClosePage(page);
  pdfium.FPDF_CloseDocument(document);
  return tidy(codes.join(''));
}

function pointsFrom(fill: (buffer: number, count: number) => number, { matrix }: View): Point[] {
  const count = fill(0, 0);
  const buffer = allocate(8 * count + 8);
  fill(buffer, count);
  const points = listOf(count, (at) =>
    moved(matrix, memory.HEAPF32[(buffer >> 2) + 2 * at], memory.HEAPF32[(buffer >> 2) + 2 * at + 1]),
  );
  free(buffer);
  return points;
}

/** A rectangle for each line that it marks. */
function markedBy(annotation: number, rect: Rect, { matrix }: View): Rect[] {
  const quads = listOf(pdfium.FPDFAnnot_CountAttachmentPoints(annotation), (at) =>
    floats(8, (quad) => pdfium.FPDFAnnot_GetAttachmentPoints(annotation, at, quad)),
  ).flatMap((quad) => (quad ? around(listOf(4, (at) => moved(matrix, quad[2 * at], quad[2 * at + 1]))) : []));
  return quads.length > 0 ? quads : [rect];
}

function valueOf(widget: number, type: number, { form }: View): string {
  if (type === SIGNATURE) return drawnText(widget);
  if (type !== COMBO_BOX && type !== LIST_BOX && type !== TEXT_FIELD) return '';
  if (type === TEXT_FIELD && pdfium.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD) return '';
  // A choice is stored as a code, and shown as its label.
  const chosen = listOf(type === TEXT_FIELD ? 0 : pdfium.FPDFAnnot_GetOptionCount(form, widget), (at) => at)
    .filter((at) => pdfium.FPDFAnnot_IsOptionSelected(form, widget, at))
    .map((at) => textFrom((...to) => pdfium.FPDFAnnot_GetOptionLabel(form, widget, at, ...to)));
  const value =
    chosen.join(', ') || textFrom((...to) => pdfium.FPDFAnnot_GetFormFieldValue(form, widget, ...to));
  return tidy(value) || (type === TEXT_FIELD ? drawnText(widget) : '');
}

function addWidget(found: Annotations, widget: number, rect: Rect, view: View): void {
  const type = pdfium.FPDFAnnot_GetFormFieldType(view.form, widget);
  if (type === CHECK_BOX || type === RADIO_BUTTON) {
    // A viewer draws the state that the widget names, and falls back on the field's value.
    const state = stringOf(widget, 'AS') || (type === CHECK_BOX ? stringOf(widget, 'V') : '');
    found.boxes.push({
      ...rect,
      isTicked: state ? state !== 'Off' : pdfium.FPDFAnnot_IsChecked(view.form, widget),
    });
  } else if (type > RADIO_BUTTON || type < 0) {
    const text = type < 0 ? stringOf(widget, 'V') || drawnText(widget) : valueOf(widget, type, view);
    found.texts.push({ ...rect, text, isField: true });
  }
}

function add(found: Annotations, annotation: number, view: View): void {
  const subtype = SUBTYPES[pdfium.FPDFAnnot_GetSubtype(annotation)] ?? 'Unknown';
  if (WITHOUT_CONTENT.has(subtype)) return;
  const rect = movedRect(
    view.matrix,
    floats(4, (to) => pdfium.FPDFAnnot_GetRect(annotation, to)) ?? [0, 0, 0, 0],
  );
  const contents = stringOf(annotation, 'Contents') || richText(annotation);
  if (pdfium.FPDFAnnot_GetFlags(annotation) & (HIDDEN | NO_VIEW)) {
    const type = subtype === 'Widget' ? pdfium.FPDFAnnot_GetFormFieldType(view.form, annotation) : 0;
    if (contents || valueOf(annotation, type, view)) found.leftOut.push(PASSAGES.hidden);
    return;
  }
  const pixels = listOf(pdfium.FPDFAnnot_GetObjectCount(annotation), (at) =>
    pixelsIn(pdfium.FPDFAnnot_GetObject(annotation, at)),
  ).reduce((most, own) => Math.max(most, own), 0);
  if (pixels > 0) found.pictures.push({ ...rect, pixels });
  if (OPAQUE.has(subtype))
    found.covers.push({
      ...grown(rect, 1),
      isSolid: subtype === 'Square' && pdfium.FPDFAnnot_HasKey(annotation, 'IC'),
    });

  if (subtype === 'Widget') return addWidget(found, annotation, rect, view);
  if (subtype === 'Redact')
    return void (found.redactions = found.redactions.concat(markedBy(annotation, rect, view)));
  if (subtype === 'FreeText')
    return void found.texts.push({ ...rect, text: contents || drawnText(annotation), isField: false });
  if (subtype === 'Stamp' || subtype === 'Watermark') {
    const drawn = drawnText(annotation);
    if (drawn && drawn !== contents) found.comments.push(drawn);
    if (!drawn && !contents && pixels === 0) found.leftOut.push('stamp');
  } else if (subtype === 'StrikeOut') found.strikes = found.strikes.concat(markedBy(annotation, rect, view));
  else if (subtype === 'FileAttachment')
    return void found.files.push(pdfium.FPDFAnnot_GetFileAttachment(annotation));
  else if (subtype === 'Ink') {
    for (let at = 0; at < pdfium.FPDFAnnot_GetInkListCount(annotation); at++)
      found.strokes.push(pointsFrom((...to) => pdfium.FPDFAnnot_GetInkListPath(annotation, at, ...to), view));
    found.leftOut.push('hand-drawn mark');
  } else if (subtype === 'Line') {
    const ends = floats(4, (start, _, end) => pdfium.FPDFAnnot_GetLine(annotation, start, end));
    if (ends)
      found.strokes.push([moved(view.matrix, ends[0], ends[1]), moved(view.matrix, ends[2], ends[3])]);
  } else if (subtype === 'Circle') found.leftOut.push('drawn ring');
  else if (MEDIA.has(subtype)) found.leftOut.push('media clip');
  else if (subtype === 'Unknown' || subtype === 'XFAWidget') found.leftOut.push('unknown annotation');
  if (contents) (MARKUP.has(subtype) ? found.markedComments : found.comments).push(contents);
}

export function annotationsOf(view: View): Annotations {
  const found: Annotations = {
    texts: [],
    boxes: [],
    comments: [],
    markedComments: [],
    strikes: [],
    redactions: [],
    covers: [],
    strokes: [],
    pictures: [],
    files: [],
    leftOut: [],
  };
  for (let at = 0, count = pdfium.FPDFPage_GetAnnotCount(view.page); at < count; at++) {
    const annotation = pdfium.FPDFPage_GetAnnot(view.page, at);
    if (!annotation) continue;
    add(found, annotation, view);
    pdfium.FPDFPage_CloseAnnot(annotation);
  }
  return found;
}
