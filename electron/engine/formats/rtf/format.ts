// The formatting that an RTF group has, and hands to those inside it.
import type { TextStyle } from '../layout/text-layout.ts';
import { isTiny, positionOf } from '../word/items.ts';
import type { OldNumbering } from './old-lists.ts';
import type { Control } from './parse.ts';

/** Only what is given is present. */
export interface CharacterFormat {
  font?: number;
  strike?: boolean;
  striked?: boolean;
  v?: boolean;
  deleted?: boolean;
  script?: TextStyle['position'] | 'none';
  halfPoints?: number;
  isTiny?: boolean;
  /** Places in the table of colours: the text's own, and those behind it. */
  cf?: number;
  cb?: number;
  chcbpat?: number;
  highlight?: number;
  chshdng?: number;
}

export interface ParagraphFormat {
  /** How many tables it is in. */
  depth: number;
  list?: number;
  level?: number;
  /** Its number or bullet in the way of Word 95. */
  numbering?: OldNumbering;
  cbpat?: number;
  shading?: number;
}

const USUAL_SHIFT = 6;

/** False for a word that is about something else. */
export function applyCharacterWord(format: CharacterFormat, { word, param }: Control): boolean {
  if (word === 'strike' || word === 'striked' || word === 'v' || word === 'deleted')
    format[word] = param !== 0;
  // Text that was moved is at its new place too.
  else if (word === 'mvf') format.deleted = param !== 0;
  else if (word === 'fs') format.isTiny = isTiny(param);
  else if (word === 'f') format.font = param ?? 0;
  else if (word === 'cf' || word === 'cb' || word === 'chcbpat' || word === 'highlight' || word === 'chshdng')
    format[word] = param;
  else if (word === 'super') format.script = param === 0 ? 'none' : 'raised';
  else if (word === 'sub') format.script = param === 0 ? 'none' : 'lowered';
  else if (word === 'nosupersub') format.script = 'none';
  else if (word === 'up' || word === 'dn')
    format.halfPoints = (param ?? USUAL_SHIFT) * (word === 'up' ? 1 : -1);
  else return false;
  return true;
}

export function styleOf({
  strike,
  striked,
  v,
  deleted,
  script = 'none',
  halfPoints,
}: CharacterFormat): TextStyle {
  return {
    removed: (deleted && 'deleted') || (v && 'hidden') || ((strike || striked) && 'struck') || undefined,
    position: script === 'none' ? positionOf(halfPoints) : script,
  };
}
