// All that one page shows, before it is put in reading order.
import { median } from '../../../common/percentile.ts';
import { PASSAGES } from '../../layout/omissions.ts';
import { MAX_PAGE_PIXELS } from '../../limits.ts';
import { isIn } from '../../page-layout/drawn-tables.ts';
import { boundsOf, centreOf, grown, holds, touches, type Rect } from '../../page-layout/geometry.ts';
import { gridsOf, type Grid } from '../../page-layout/grids.ts';
import { phrasesOf, placed } from '../../page-layout/phrases.ts';
import { RectIndex } from '../../page-layout/rect-index.ts';
import type { Tag } from '../../page-layout/words.ts';
import { textOfWords } from '../../page-layout/write.ts';
import { annotationsOf } from '../content/annotations.ts';
import { decode } from '../content/characters.ts';
import { glyphsOf, type Glyph } from '../content/glyphs.ts';
import { drawingOf } from '../content/objects.ts';

import { tagsOf } from '../content/tags.ts';
import type { View } from '../content/view.ts';
import { markHidden } from '../content/visibility.ts';
import type { LeftOut, PdfPage } from '../types.ts';
import { withAnswers } from './answers.ts';
import { directionsOf, type Direction } from './direction.ts';
import { scanOn, textLayerOf, type Scan } from './scan.ts';
import { withoutFilledBlanks, withoutRepeats, wordsOf, type PageWord } from './glyph-words.ts';
import { markStruck, strokesOf } from './strokes.ts';

export interface PageContent extends Pick<PdfPage, 'fallback' | 'asides'> {
  scan: Scan | undefined;
  isTurned: boolean;
  /** The page, turned so that `words` and `rules` are upright. */
  bounds: Rect;
  words: PageWord[];
  rules: Rect[];
  grids: Grid[];

  watermarks: string[];
  comments: string[];
  files: number[];
  /** Every typed word that can be seen, and what is marked for redaction, on the page as a viewer shows it. */
  inks: Rect[];

  canDraw: boolean;
  leftOut: LeftOut;
}

/** Type this many times the size of the page's, which lies across other words, is a watermark. */
const WATERMARK_SIZE = 2.2;

const passagesIn = <Item>(items: Item[], isLeftOut: (item: Item) => boolean): number =>
  items.filter((item, at) => isLeftOut(item) && (at === 0 || !isLeftOut(items[at - 1]))).length;

const plainText = (glyphs: Glyph[], page: Rect): string =>
  directionsOf(glyphs, page)
    .map((direction) => textOfWords(wordsOf(direction, new Map())).text)
    .filter(Boolean)
    .join('\n\n');

/** Hidden words keep their place only in the middle of a line, where they would leave a gap like a table's. */
function withoutHidden(words: PageWord[], leftOut: LeftOut): PageWord[] {
  const isShown = ({ removed }: PageWord): boolean => removed !== 'hidden';
  if (words.every(isShown)) return words;
  const shown = new RectIndex(words.filter(isShown));
  const leavesGap = (word: PageWord): boolean => {
    const level = shown.touching(grown(word, 30 * word.size, -0.4 * word.size));
    return (
      level.some(({ right }) => right < word.left + 1) &&
      level.some(({ left }) => left > word.right - 1) &&
      level.every(({ left, right }) => right < word.left + 1 || left > word.right - 1)
    );
  };
  const dropped = new Set(words.filter((word) => !isShown(word) && !leavesGap(word)));
  leftOut.push([PASSAGES.hidden, passagesIn(words, (word) => dropped.has(word))]);
  return words.filter((word) => !dropped.has(word));
}

/** Takes out of `words` the large ones that lie across others. */
function watermarkIn(words: PageWord[], size: number): Set<PageWord> {
  const [large, small] = [true, false].map((wanted) =>
    words.filter((word) => word.size > WATERMARK_SIZE * size === wanted),
  );
  const index = new RectIndex(large.length > 0 ? small : []);
  const across = large.filter(
    (word) =>
      word.text.length > 1 &&
      index.touching(word).some((other) => holds(grown(word, -size), centreOf(other))),
  );
  return new Set(
    large.filter((word) => across.some(({ baseline }) => Math.abs(baseline - word.baseline) < size)),
  );
}

/** Sideways words in a ruled table, such as narrow headings, are stood upright in their cells. */
function uprightIn(
  grids: Grid[],
  sideways: PageWord[],
  main: Direction,
): { upright: PageWord[]; rest: PageWord[] } {
  const cellOf = ({ ink }: PageWord): Rect | undefined => {
    const rect = main.rect(ink[0]);
    return grids.findLast((grid) => isIn(grid, rect))?.cellAt(centreOf(rect));
  };
  const byCell = Map.groupBy(sideways, cellOf);
  const upright = [...byCell].flatMap(([cell, own]) => {
    if (!cell || own.some(({ removed }) => removed)) return [];
    const text = phrasesOf(placed(own))
      .map((phrase) => phrase.text)
      .join(' ');
    const rect = main.rect(boundsOf(own.flatMap(({ ink }) => ink)));
    return {
      ...rect,
      text,
      baseline: centreOf(rect)[1],
      size: own[0].size,
      ink: own.flatMap(({ ink }) => ink),
      own,
    };
  });
  const taken = new Set(upright.flatMap(({ own }) => own));
  return { upright, rest: sideways.filter((word) => !taken.has(word)) };
}

export function readPage(view: View): PageContent {
  const drawing = drawingOf(view);
  const annotations = annotationsOf(view);
  const pictures = [...drawing.pictures, ...annotations.pictures];
  const canDraw = pictures.every(({ pixels }) => pixels <= MAX_PAGE_PIXELS);
  const all = glyphsOf(view, drawing);
  const garbled = decode(all);
  markHidden(all, view, drawing, annotations, canDraw);
  const glyphs = withoutRepeats(all).filter((glyph) => !garbled.has(glyph));
  const hasText = glyphs.some(({ removed }) => !removed) || annotations.texts.some(({ text }) => text);

  const shownGarbled = [...garbled].filter(({ removed }) => !removed);
  const { scan, smaller } = scanOn(view.bounds, drawing, annotations, shownGarbled, hasText);
  const layer = scan ? textLayerOf(glyphs, scan, drawing, annotations) : new Set<Glyph>();
  const fallback = plainText(
    [...layer].map((glyph) => ({ ...glyph, removed: undefined })),
    view.bounds,
  );
  const leftOut: LeftOut = annotations.leftOut.map((noun) => [noun, 1]);
  leftOut.push(['picture', smaller]);
  if (scan && layer.size === 0)
    leftOut.push([PASSAGES.hidden, annotations.redactions.filter((rect) => touches(rect, scan.area)).length]);

  const typed = glyphs.filter((glyph) => !layer.has(glyph));
  const tags: Map<number, Tag> = typed.some(({ run }) => run.contentId >= 0) ? tagsOf(view) : new Map();
  const [main, ...others] = directionsOf(typed, view.bounds);
  const strokes = markStruck(main, strokesOf(drawing.shapes, annotations, main), annotations.strikes);
  const spelt = wordsOf(main, tags);
  const size = spelt.length > 0 ? median(spelt.map((word) => word.size)) : 10;
  const watermark = watermarkIn(spelt, size);
  const answers = withAnswers(
    spelt.filter((word) => !watermark.has(word)),
    main,
    drawing.shapes,
    strokes,
    annotations,
  );
  let words = withoutFilledBlanks(withoutHidden(answers.words, leftOut));
  const grids = gridsOf(answers.rules, size);

  const apart = [{ isWatermark: true, own: [...watermark] }];
  for (const direction of others) {
    if (!direction.isDiagonal)
      markStruck(direction, strokesOf(drawing.shapes, annotations, direction), annotations.strikes);
    const own = wordsOf(direction, new Map());
    const { upright, rest } = direction.isDiagonal ? { upright: [], rest: own } : uprightIn(grids, own, main);
    words = words.concat(upright);
    apart.push({ isWatermark: direction.isDiagonal, own: rest });
  }
  const elsewhere = apart.flatMap(({ own }) => own);
  for (const removal of ['struck', 'hidden'] as const)
    leftOut.push([PASSAGES[removal], passagesIn(elsewhere, ({ removed }) => removed === removal)]);
  const textsApart = (wanted: boolean): string[] =>
    apart
      .filter(({ isWatermark }) => isWatermark === wanted)
      .map(({ own }) => textOfWords(own).text)
      .filter(Boolean);
  // Some viewers copy a marked passage into its comment, and that must not bring back what was struck out.
  const letters = all.map(({ text }) => text).join('');
  return {
    scan: scan && { ...scan, area: main.rect(scan.area), main: main.rect(scan.main) },
    fallback,
    bounds: main.bounds,
    words,
    rules: answers.rules,
    grids,
    asides: [...textsApart(false), ...answers.addenda.map(({ text }) => text)],
    watermarks: textsApart(true),
    comments: [
      ...annotations.comments,
      ...annotations.markedComments.filter((comment) => !letters.includes(comment.replace(/\s/g, ''))),
    ],
    files: annotations.files,
    inks: [
      ...[...words, ...apart.filter(({ isWatermark }) => !isWatermark).flatMap(({ own }) => own)]
        .filter(({ removed }) => removed !== 'hidden')
        .flatMap(({ ink }) => ink),
      ...answers.addenda.map(({ ink }) => ink),
      ...annotations.redactions,
    ],
    isTurned: main.angle !== 0,
    canDraw,
    leftOut,
  };
}
