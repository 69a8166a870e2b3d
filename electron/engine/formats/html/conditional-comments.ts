// What Word keeps in a page's comments for its own use: text boxes, and the answers in form fields.
import type { Answer } from './controls.ts';

const CHECK_BOX = 1;
const DROP_DOWN = 2;
/** The answer of a field that nobody has changed. */
const AS_BY_DEFAULT = 25;
const STRINGS_BEFORE_CHOICES = 5;

/** The HTML of each. */
export function textBoxesIn(comment: string): string[] {
  return comment
    .split(/<v:textbox\b[^<>]*>/i)
    .slice(1)
    .map((box) => box.split(/<\/v:textbox/i)[0]);
}

/** `data` is the structure FFData of the specification MS-DOC. */
function fieldAnswer(data: Buffer): Answer | undefined {
  let at = 10;
  const number = (): number => data.readUInt16LE((at += 2) - 2);
  const string = (): string => {
    const bytes = 2 * number();
    return data.toString('utf16le', at, (at += bytes));
  };
  const bits = data.readUInt16LE(4);
  const [kind, given] = [bits & 3, (bits >> 2) & 31];
  if (kind !== CHECK_BOX && kind !== DROP_DOWN) return undefined;
  string();
  at += 2;
  const byDefault = number();
  const answer = given === AS_BY_DEFAULT ? byDefault : given;
  if (kind === CHECK_BOX) return { isTicked: answer === 1 };
  for (let skipped = 0; skipped < STRINGS_BEFORE_CHOICES; skipped++) at = 2 * number() + at + 2;
  at += 6;
  for (let skipped = 0; skipped < answer; skipped++) string();
  return { words: string() };
}

export function fieldAnswerIn(comment: string): Answer | undefined {
  const digits = /<w:data>\s*(F{8}[\dA-F\s]*)</i.exec(comment)?.[1];
  try {
    return digits ? fieldAnswer(Buffer.from(digits.replace(/\s/g, ''), 'hex')) : undefined;
  } catch {
    return { leftOut: 'damaged form field' };
  }
}
