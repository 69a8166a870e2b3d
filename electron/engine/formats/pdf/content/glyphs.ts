// The characters on a page, each with its place and its look.
import type { Removal } from '../../layout/omissions.ts';
import { boundsOf, heightOf, type Point, type Rect } from '../../page-layout/geometry.ts';
import { colourOf, type Colour, type Drawing, type TextObject } from './objects.ts';
import { doubles, floats, pdfium, textFrom } from './pdfium.ts';
import { composed, moved, movedRect, type View } from './view.ts';

export interface Font {
  name: string;
  isBold: boolean;
}

export interface Run extends TextObject {
  font: Font;
  size: number;
  /** Of the baseline, in degrees clockwise. */
  angle: number;
  /** None for text that is not painted, as that of a searchable scan. */
  colour: Colour | undefined;
}

/** Its own bounds are those of its ink. */
export interface Glyph extends Rect {
  /** A ligature has several letters. */
  text: string;
  origin: Point;
  /** As wide as the room that it takes in its line. */
  cell: Rect;
  run: Run;
  /** Whether its text is only its number in a font that does not say what that stands for. */
  isUnmapped: boolean;
  /** How many spaces were typed before it. */
  spaces: number;
  removed?: Removal;
}

const [STROKED, INVISIBLE, STROKED_AND_CLIPPED, ONLY_CLIPPED] = [1, 3, 5, 7];

function fontOf(font: number): Font {
  const name = textFrom((...to) => pdfium.FPDFFont_GetBaseFontName(font, ...to), 'latin1');
  return { name, isBold: /bold|black|heavy/i.test(name) };
}

function runOf(object: TextObject, text: number, at: number, view: View, font: Font, cell: Rect): Run {
  const [a, b, c, d] = composed(
    floats(6, (matrix) => pdfium.FPDFText_GetMatrix(text, at, matrix))!,
    view.matrix,
  );
  const given = pdfium.FPDFText_GetFontSize(text, at);
  const size = Math.abs((given * (a * d - b * c)) / Math.hypot(a, b));
  const angle = ((Math.atan2(b, a) * 180) / Math.PI + (given < 0 ? 540 : 360)) % 360;
  const mode = pdfium.FPDFTextObj_GetTextRenderMode(object.handle);
  const part = mode === STROKED || mode === STROKED_AND_CLIPPED ? 'Stroke' : 'Fill';
  const colour = mode === INVISIBLE || mode === ONLY_CLIPPED ? undefined : colourOf(object.handle, part);
  // A Type 3 font, which has no name, may have any scale of its own.
  const isScaled = !font.name && (heightOf(cell) > 3 * size || size > 20 * heightOf(cell));
  return { ...object, font, size: isScaled ? 1.3 * heightOf(cell) : size || 1, angle, colour };
}

export function glyphsOf(view: View, { texts }: Drawing): Glyph[] {
  const text = pdfium.FPDFText_LoadPage(view.page);
  const [fonts, runs] = [new Map<number, Font>(), new Map<number, Run>()];
  const glyphs: Glyph[] = [];
  let spaces = 0;
  for (let at = 0, count = pdfium.FPDFText_CountChars(text); at < count; at++) {
    const object = texts.get(pdfium.FPDFText_GetTextObject(text, at));
    if (!object || pdfium.FPDFText_IsGenerated(text, at) === 1) continue;
    const code = pdfium.FPDFText_GetUnicode(text, at);
    const isHyphen = pdfium.FPDFText_IsHyphen(text, at) === 1;
    const character = isHyphen ? '-' : String.fromCodePoint(code >= 0 && code <= 0x10ffff ? code : 0xfffd);
    const isUnmapped = pdfium.FPDFText_HasUnicodeMapError(text, at) === 1;
    const [left, right, bottom, top] = doubles(4, (l, r, b, t) =>
      pdfium.FPDFText_GetCharBox(text, at, l, r, b, t),
    )!;
    const isBlank = Math.abs(top - bottom) < 0.05 || Math.abs(right - left) < 0.05;
    if (isUnmapped ? character === ' ' || (isBlank && character < ' ') : /[\s\uF020]/.test(character)) {
      spaces++;
      continue;
    }
    const ink = movedRect(view.matrix, [left, top, right, bottom]);
    const cell = movedRect(
      view.matrix,
      floats(4, (rect) => pdfium.FPDFText_GetLooseCharBox(text, at, rect))!,
    );
    const [x, y] = doubles(2, (x, y) => pdfium.FPDFText_GetCharOrigin(text, at, x, y))!;
    const origin = moved(view.matrix, x, y);
    if (!Number.isFinite(origin[0] + origin[1] + heightOf(cell))) continue;
    const run = runs.getOrInsertComputed(object.handle, () => {
      const font = fonts.getOrInsertComputed(pdfium.FPDFTextObj_GetFont(object.handle), fontOf);
      return runOf(object, text, at, view, font, cell);
    });
    const last = glyphs.at(-1);
    if (last?.run === run && last.origin[0] === origin[0] && last.origin[1] === origin[1]) {
      last.text += (spaces > 0 ? ' ' : '') + character;
      Object.assign(last, boundsOf([last, ink]), { cell: boundsOf([last.cell, cell]) });
    } else
      glyphs.push({
        left: ink.left,
        top: ink.top,
        right: ink.right,
        bottom: ink.bottom,
        text: character,
        origin,
        cell,
        run,
        isUnmapped,
        spaces,
      });
    spaces = 0;
  }
  pdfium.FPDFText_ClosePage(text);
  return glyphs;
}
