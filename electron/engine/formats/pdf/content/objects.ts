// What is drawn on a page, in the order of drawing, inside form XObjects too.
import { around, overlapOf, type Point, type Rect } from '../../page-layout/geometry.ts';
import { floats, integers, listOf, pdfium, textFrom, withLength } from './pdfium.ts';
import { composed, moved, movedRect, type Matrix, type View } from './view.ts';

/** Red, green, blue and opacity, from 0 to 255. */
export type Colour = number[];

export interface TextObject {
  handle: number;
  order: number;
  /** What is left of the page by clipping. */
  clip: Rect;
  /** The layer or form that it is in, which may be switched off. */
  layer: string | undefined;
  /** Its number in the tag tree, or -1. */
  contentId: number;
  isArtifact: boolean;
}

/** One connected piece of a path. */
export interface Shape extends Rect {
  order: number;
  points: Point[];
  isCurved: boolean;
  fill: Colour | undefined;
  stroke: Colour | undefined;
  /** Of its stroke. */
  thickness: number;
}

export interface Picture extends Rect {
  order: number;
  pixels: number;
  /** Pixels to a point, in the finer direction. */
  resolution: number;
}

export interface Drawing {
  texts: Map<number, TextObject>;
  shapes: Shape[];
  pictures: Picture[];
  shadings: (Rect & { order: number })[];
}

const [TEXT, PATH, IMAGE, SHADING, FORM] = [1, 2, 3, 4, 5];
const [BEZIER_TO, MOVE_TO] = [1, 2];

export function colourOf(object: number, part: 'Fill' | 'Stroke'): Colour {
  const get = pdfium[`FPDFPageObj_Get${part}Color`];
  return integers(4, (r, g, b, a) => get(object, r, g, b, a)) ?? [0, 0, 0, 255];
}

export const lightnessOf = ([red, green, blue, opacity]: Colour): number =>
  255 - (opacity / 255) * (255 - 0.3 * red - 0.59 * green - 0.11 * blue);

const matrixOf = (object: number, outer: Matrix): Matrix =>
  composed(floats(6, (own) => pdfium.FPDFPageObj_GetMatrix(object, own)) ?? [1, 0, 0, 1, 0, 0], outer);

function pointOf(segment: number, matrix: Matrix): Point {
  const [x, y] = floats(2, (x, y) => pdfium.FPDFPathSegment_GetPoint(segment, x, y)) ?? [0, 0];
  return moved(matrix, x, y);
}

function clipOf(object: number, matrix: Matrix, outer: Rect): Rect {
  const clip = pdfium.FPDFPageObj_GetClipPath(object);
  const paths = listOf(pdfium.FPDFClipPath_CountPaths(clip), (path) =>
    listOf(pdfium.FPDFClipPath_CountPathSegments(clip, path), (at) =>
      pointOf(pdfium.FPDFClipPath_GetPathSegment(clip, path, at), matrix),
    ),
  );
  return paths.map(around).reduce(overlapOf, outer);
}

function shapesOf(path: number, matrix: Matrix, order: number): Shape[] {
  const [isFilled, isStroked] = integers(2, (fill, stroke) =>
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke),
  )!;
  const fill = isFilled ? colourOf(path, 'Fill') : undefined;
  const stroke = isStroked ? colourOf(path, 'Stroke') : undefined;
  const [width] = (stroke && floats(1, (to) => pdfium.FPDFPageObj_GetStrokeWidth(path, to))) ?? [0];
  const thickness = width * Math.hypot(matrix[0], matrix[1]);
  const pieces: { points: Point[]; isCurved: boolean }[] = [];
  for (let at = 0, count = pdfium.FPDFPath_CountSegments(path); at < count; at++) {
    const segment = pdfium.FPDFPath_GetPathSegment(path, at);
    const type = pdfium.FPDFPathSegment_GetType(segment);
    if (type === MOVE_TO || at === 0) pieces.push({ points: [], isCurved: false });
    const piece = pieces.at(-1)!;
    piece.points.push(pointOf(segment, matrix));
    piece.isCurved ||= type === BEZIER_TO;
  }
  return pieces
    .filter(({ points }) => points.length > 1)
    .map((piece) => ({ ...around(piece.points), ...piece, order, fill, stroke, thickness }));
}

function pictureOf(image: number, matrix: Matrix, clip: Rect, order: number): Picture {
  const [width, height] = integers(2, (w, h) => pdfium.FPDFImageObj_GetImagePixelSize(image, w, h)) ?? [0, 0];
  const [a, b, c, d] = matrix;
  const resolution = Math.max(width / Math.hypot(a, b), height / Math.hypot(c, d));
  const pixels = (width >>> 0) * (height >>> 0);
  return { ...overlapOf(movedRect(matrix, [0, 0, 1, 1]), clip), order, pixels, resolution };
}

type Context = Omit<TextObject, 'handle' | 'order'>;

function withMarks(object: number, outer: Context): Context {
  const context = { ...outer };
  for (let at = 0, count = pdfium.FPDFPageObj_CountMarks(object); at < count; at++) {
    const mark = pdfium.FPDFPageObj_GetMark(object, at);
    const name = textFrom(withLength((...to) => pdfium.FPDFPageObjMark_GetName(mark, ...to)));
    context.isArtifact ||= name === 'Artifact';
    if (name === 'OC')
      context.layer = textFrom(
        withLength((...to) => pdfium.FPDFPageObjMark_GetParamStringValue(mark, 'Name', ...to)),
      );
  }
  if (context.contentId < 0) context.contentId = pdfium.FPDFPageObj_GetMarkedContentID(object);
  return context;
}

export function drawingOf({ page, matrix, bounds }: View): Drawing {
  const drawing: Drawing = { texts: new Map(), shapes: [], pictures: [], shadings: [] };
  let order = 0;
  const visit = (object: number, matrix: Matrix, outer: Context): void => {
    const type = pdfium.FPDFPageObj_GetType(object);
    order++;
    if (type === PATH) {
      for (const shape of shapesOf(object, matrixOf(object, matrix), order)) drawing.shapes.push(shape);
      return;
    }
    const clip = clipOf(object, matrix, outer.clip);
    if (type === TEXT)
      drawing.texts.set(object, { ...withMarks(object, outer), clip, handle: object, order });
    else if (type === IMAGE) drawing.pictures.push(pictureOf(object, matrixOf(object, matrix), clip, order));
    else if (type === SHADING) drawing.shadings.push({ ...clip, order });
    else if (type === FORM) {
      const context = withMarks(object, { ...outer, clip, layer: `form ${order}` });
      const inner = matrixOf(object, matrix);
      for (let at = 0, count = pdfium.FPDFFormObj_CountObjects(object); at < count; at++)
        visit(pdfium.FPDFFormObj_GetObject(object, at), inner, context);
    }
  };
  for (let at = 0, count = pdfium.FPDFPage_CountObjects(page); at < count; at++)
    visit(pdfium.FPDFPage_GetObject(page, at), matrix, {
      clip: bounds,
      layer: undefined,
      contentId: -1,
      isArtifact: false,
    });
  return drawing;
}

/** The pictures in an annotation's appearance, which are only measured. */
export function pixelsIn(object: number): number {
  const type = pdfium.FPDFPageObj_GetType(object);
  if (type === IMAGE) return pictureOf(object, [1, 0, 0, 1, 0, 0], around([]), 0).pixels;
  if (type !== FORM) return 0;
  return listOf(pdfium.FPDFFormObj_CountObjects(object), (at) =>
    pixelsIn(pdfium.FPDFFormObj_GetObject(object, at)),
  ).reduce((most, pixels) => Math.max(most, pixels), 0);
}
