// Puts check boxes, the values of fields and text that was typed onto the page beside their labels.
import { EMPTY_BOX, TICKED_BOX } from '../../layout/symbols.ts';
import {
  around,
  boundsOf,
  centreOf,
  grown,
  heightOf,
  holds,
  widthOf,
  type Rect,
} from '../../page-layout/geometry.ts';
import { clustersOf, RectIndex } from '../../page-layout/rect-index.ts';
import { isBox } from '../../page-layout/wording.ts';
import type { Annotations } from '../content/annotations.ts';
import type { Shape } from '../content/objects.ts';
import type { Direction } from './direction.ts';
import { drawnBoxes, isBullet, isMarked } from './drawn-boxes.ts';
import type { PageWord } from './glyph-words.ts';
import type { Stroke } from './strokes.ts';

const TICK = /^[xX×✓✔✕✖✗✘√●•■◆★☒]$/;

const USUAL_SIZE = 10;

type Box = Rect & { isTicked: boolean };

export interface Answers {
  words: PageWord[];
  /** The page's rules, without the sides of its check boxes. */
  rules: Rect[];
  /** What was typed onto the page, but is not the answer to a label. */
  addenda: { text: string; ink: Rect }[];
}

export function withAnswers(
  given: PageWord[],
  direction: Direction,
  shapes: Shape[],
  rules: Stroke[],
  annotations: Annotations,
): Answers {
  const shown = given.filter(({ removed }) => removed !== 'hidden');
  const index = new RectIndex(shown);
  const replaced = new Set<object>();
  const added: PageWord[] = [];
  const labelOf = (rect: Rect): PageWord | undefined => {
    const distance = (word: PageWord): number =>
      Math.max(0, rect.left - word.right, 2 * (word.left - rect.right)) +
      Math.abs(centreOf(word)[1] - rect.top - Math.min(heightOf(rect) / 2, word.size));
    const level = index
      .touching({ ...rect, left: -Infinity, right: Infinity })
      .filter(
        (word) => !replaced.has(word) && holds(grown(rect, Infinity, 0.25 * word.size), centreOf(word)),
      );
    return level.reduce<PageWord | undefined>(
      (best, word) => (best && distance(best) <= distance(word) ? best : word),
      undefined,
    );
  };
  const add = (text: string, ink: Rect, isField: boolean): void => {
    const rect = direction.rect(ink);
    const label = labelOf(rect);
    const size = label?.size ?? USUAL_SIZE;
    const baseline = label?.baseline ?? rect.top + Math.min(heightOf(rect) / 2 + 0.3 * size, 1.2 * size);
    const left =
      label && label.left < rect.left
        ? Math.max(rect.left, Math.min(label.right, centreOf(rect)[0]))
        : rect.left;
    const right =
      isField && !/^_/.test(label?.text ?? '')
        ? Math.min(rect.right, left + 0.5 * size * text.length)
        : rect.right;
    added.push({
      text,
      left,
      right,
      top: baseline - 0.8 * size,
      bottom: baseline + 0.2 * size,
      baseline,
      size,
      isField,
      ink: [ink],
    });
  };

  const byHand = new RectIndex(annotations.strokes.map(around));
  const shapeIndex = new RectIndex(shapes);
  const inks = new RectIndex(shown.map((word) => ({ ...word.ink[0], word })));
  const typed = new RectIndex(annotations.texts.filter(({ text }) => text !== ''));
  const widgets = new RectIndex(annotations.boxes);
  const wordsIn = (box: Rect): PageWord[] =>
    inks
      .touching(box)
      .filter((ink) => holds(box, centreOf(ink)))
      .map(({ word }) => word);
  /** Takes the ticks that are typed in a box. It is not a check box if anything else is. */
  const filled = (box: Rect, own?: PageWord): Box | undefined => {
    const inside = [
      ...wordsIn(box).filter((word) => word !== own),
      ...typed.touching(box).filter((text) => holds(grown(box, 3), centreOf(text))),
    ];
    if (!inside.every(({ text }) => TICK.test(text) || isBox(text))) return undefined;
    for (const mark of inside) replaced.add(mark);
    return {
      ...grown(box, 0),
      isTicked: inside.some(({ text }) => TICK.test(text)) || isMarked(box, shapeIndex, byHand),
    };
  };
  const isUnderWidget = (box: Rect): boolean =>
    widgets.touching(box).some((widget) => holds(grown(widget, 2), centreOf(box)));

  const boxes = [...annotations.boxes];
  for (const widget of boxes)
    for (const word of wordsIn(grown(widget, 2)))
      if (isBox(word.text) || TICK.test(word.text)) replaced.add(word);
  const drawn = drawnBoxes(
    shapes,
    shapeIndex,
    rules.map(({ shape }) => shape!),
  );
  for (const frame of drawn) {
    const box = !isUnderWidget(frame) && labelOf(direction.rect(frame)) && filled(frame);
    if (box) boxes.push(box);
  }
  for (const word of shown)
    if (word.text === EMPTY_BOX && !replaced.has(word) && filled(word.ink[0], word)?.isTicked)
      word.text = TICKED_BOX;
  for (const box of boxes) add(box.isTicked ? TICKED_BOX : EMPTY_BOX, box, false);

  const frames = new RectIndex([...drawn, ...boxes].map((box) => grown(direction.rect(box), 1)));
  for (const dot of clustersOf(shapes.filter(isBullet), 0).map(boundsOf)) {
    const rect = direction.rect(dot);
    const label = labelOf(rect);
    const isFirst = label && index.touching({ ...rect, left: rect.left - 2 * label.size }).length === 0;
    const isNext = isFirst && label.left > rect.right && label.left - rect.right < 2 * label.size;
    if (isNext && !frames.touching(rect).length) add('•', dot, false);
  }

  const addenda: Answers['addenda'] = [];
  for (const answer of annotations.texts) {
    if (answer.text === '' || replaced.has(answer)) continue;
    const rect = direction.rect(answer);
    // Some writers draw a field's value on the page as well.
    const under = wordsIn(answer);
    if (under.map(({ text }) => text).join('') === answer.text.replace(/\s/g, '')) continue;
    const label = labelOf(rect);
    const isInCell = rules.some((rule) => widthOf(rule) < 1 && rule.top < rect.top && rule.bottom > rect.top);
    if (answer.isField || !label || isInCell || (label.left < rect.right && /[:_?]$/.test(label.text)))
      add(answer.text, answer, true);
    else addenda.push({ text: answer.text, ink: answer });
  }

  const isSide = (rule: Stroke): boolean =>
    frames.touching(rule).some((frame) => rule.ends.every((end) => holds(frame, end)));
  return {
    words: [...given.filter((word) => !replaced.has(word)), ...added],
    rules: rules.filter((rule) => !isSide(rule)).map((rule) => grown(rule, 0)),
    addenda,
  };
}
