// The attachments of a FHIR resource. Those that differ are all read, and one document in several forms is read once.
import type { NoteText } from '../../text/scanned-pages.ts';
import type { ReadEmbedded, Remark } from '../documents/embedded.ts';
import { textAt, type JsonObject } from '../json.ts';
import { fromBase64 } from '../reports/base64.ts';
import { ONLY_A_REFERENCE, reasonOf } from '../wording.ts';

export type Resolve = (reference: string | undefined) => JsonObject | undefined;

export interface ResourceReading {
  resolve: Resolve;
  embedded: ReadEmbedded;
  remark: Remark;
}

/** Of one document in several forms, the plainest is read. */
const PREFERRED = ['plain', 'html', 'rtf', 'xml', 'pdf', ''];
/** A form is compared with only this many others, so that the time stays linear. */
const MOST_COMPARED = 20;
/** Fewer words than this may be among another text's by chance, so they must stand there in one piece. */
const LONG = 20;
const NEARLY_ALL = 0.9;

const wordsIn = (text: string): string[] =>
  text.toLowerCase().match(/[\p{L}\p{N}]+(?:[.,]\d+)?|[<>]/gu) ?? [];

/** A text's words, whatever its layout and punctuation. */
export class Wording {
  readonly words: string[];
  readonly #joined: string;

  constructor(text: string) {
    this.words = wordsIn(text);
    this.#joined = ` ${this.words.join(' ')} `;
  }

  holds(other: Wording): boolean {
    return this.#joined.includes(other.#joined);
  }

  /** How many of the other's words it lacks, in any order, since another form may wrap its columns otherwise. */
  lacks(other: Wording): number {
    const counts = new Map<string, number>();
    for (const word of this.words) counts.set(word, (counts.get(word) ?? 0) + 1);
    return other.words.filter((word) => counts.set(word, (counts.get(word) ?? 0) - 1).get(word)! < 0).length;
  }
}

interface Form {
  read: NoteText;
  wording: Wording;
  rank: number;
}

const covers = (whole: Form, part: Form): boolean =>
  part.wording.words.length > 0 &&
  (whole.rank === part.rank
    ? whole.wording.words.length === part.wording.words.length && whole.wording.holds(part.wording)
    : whole.wording.holds(part.wording) ||
      (part.wording.words.length >= LONG && whole.wording.lacks(part.wording) === 0));

function isNearlySame(one: Form, other: Form): boolean {
  const most = Math.max(one.wording.words.length, other.wording.words.length);
  const differences = Math.max(one.wording.lacks(other.wording), other.wording.lacks(one.wording));
  return one.rank !== other.rank && most >= LONG && differences <= (1 - NEARLY_ALL) * most;
}

function distinct(forms: Form[], remark: Remark): Form[] {
  const kept: Form[] = [];
  const dropped = new Set<Form>();
  for (const form of forms.toSorted((a, b) => a.rank - b.rank)) {
    const others = kept.slice(-MOST_COMPARED).filter((other) => !dropped.has(other));
    const lesser = others.filter((other) => covers(form, other));
    if (others.some((other) => covers(other, form))) dropped.add(form);
    else if (lesser.length === 0 && others.some((other) => isNearlySame(other, form))) {
      remark('Left out: another form of the same document, which differs from the plainest in a few words.');
      dropped.add(form);
    } else {
      for (const other of lesser) dropped.add(other);
      kept.push(form);
    }
  }
  return forms.filter((form) => !dropped.has(form));
}

export interface Attached {
  texts: NoteText[];
  /** Why some could not be read. */
  problems: Set<string>;
  /** The plainest forms alone, as workspace formats before 9 read them. */
  formerText: string;
}

export async function readAttachments(
  attachments: JsonObject[],
  { resolve, embedded, remark }: ResourceReading,
): Promise<Attached> {
  const forms: Form[] = [];
  const problems = new Set<string>();
  for (const attachment of attachments) {
    const url = textAt(attachment, 'url');
    const holder = textAt(attachment, 'data') ? attachment : resolve(url);
    const data = textAt(holder, 'data') ?? (/^data:[^,]{0,200};base64,/.test(url ?? '') ? url : undefined);
    const mediaType = textAt(attachment, 'contentType') ?? textAt(holder, 'contentType');
    try {
      if (!data) problems.add(url ? ONLY_A_REFERENCE : 'Its attachment is empty.');
      else {
        const read = await embedded(fromBase64(data, remark), mediaType);
        const rank = PREFERRED.findIndex((kind) => (textAt(attachment, 'contentType') ?? '').includes(kind));
        forms.push({ read, wording: new Wording(attachments.length > 1 ? read.text : ''), rank });
      }
    } catch (error) {
      problems.add(reasonOf(error));
    }
  }
  const plainest = forms.reduce((least, { rank }) => Math.min(least, rank), Infinity);
  return {
    texts: distinct(forms, remark).map(({ read }) => read),
    problems,
    formerText: forms.flatMap(({ rank, read }) => (rank === plainest && read.text) || []).join('\n\n'),
  };
}
