// Finds the note that an earlier release made of the very record that has now come, with another text or date.
// The new text takes that note's place among its versions, since it is not a correction by the sender.
import { basename } from 'node:path';
import { hashOf, textOf } from '../../store/documents.ts';
import { earlierFromRow, earlierWithId, earlierWithText } from '../../store/versions/earlier-readings.ts';
import { rowsOfNote, type SentRow } from '../../store/versions/sent-ids.ts';
import { newestOf, type Version } from '../../store/versions/versions.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Document } from '../../text/document.ts';
import { compareOrders, finishedName, type Origin, type Sent } from '../../text/origin.ts';
import { isRowOf } from './sender-versions.ts';

interface Arrival {
  document: Document;
  origin: Origin;
  path: string;
}

/** The share of the shorter text's words that the other has. Taking a version that no longer counts needs more. */
const LEAST_SHARE = { counting: 0.5, replaced: 0.8 };
const FEWEST_WORDS = 4;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The share of each text's words that the other has too. */
function likeness(before: string[], after: string[]): { ofShorter: number; ofLonger: number } {
  const counts = new Map<string, number>();
  for (const word of before) counts.set(word, (counts.get(word) ?? 0) + 1);
  const shared = after.filter((word) => counts.set(word, (counts.get(word) ?? 0) - 1).get(word)! >= 0).length;
  const [shorter, longer] = [before.length, after.length].sort((a, b) => a - b);
  return { ofShorter: shorter === 0 ? 1 : shared / shorter, ofLonger: shared / (longer || 1) };
}

const isFrom = ({ source }: Version, path: string): boolean => finishedName(source) === finishedName(path);
const hasName = ({ source }: Version, path: string): boolean => basename(source) === basename(path);

export class EarlierReadings {
  readonly #workspace: Workspace;
  readonly #corpusId: number;

  constructor(workspace: Workspace, corpusId: number) {
    this.#workspace = workspace;
    this.#corpusId = corpusId;
  }

  of(arrival: Arrival): Version | undefined {
    const { origin, path } = arrival;
    if (origin.sent) return this.#ofMessage(arrival, origin.sent);
    if (origin.rows)
      return earlierFromRow(this.#workspace, this.#corpusId, origin.rows[0]).find(
        (note) => note.retired === 'replaced' && (isFrom(note, path) || note.givenId === arrival.document.id),
      );
    return origin.idFrom === 'file' ? this.#ofFile(arrival) : undefined;
  }

  /** The notes with no patient that were made of the later parts of a continued message. */
  partsOf({ document, origin, path }: Arrival): Version[] {
    const ids = origin.former?.partIds ?? [];
    if (ids.length === 0) return [];
    const words = wordsIn(document.text);
    return [...new Set([...ids, document.id])]
      .flatMap((id) => earlierWithId(this.#workspace, this.#corpusId, id))
      .filter((note) => note.patient === null && note.retired === null && hasName(note, path))
      .filter((note) => this.#likeness(note, words).ofShorter >= LEAST_SHARE.replaced);
  }

  #likeness({ id }: Version, words: string[]): ReturnType<typeof likeness> {
    return likeness(wordsIn(textOf(this.#workspace, id)), words);
  }

  /** The most alike of those that pass and, of equals, the one that counts. */
  #best(
    notes: Version[],
    { text }: Document,
    passes: (note: Version, share: number) => boolean,
  ): Version | undefined {
    const words = notes.length > 0 ? wordsIn(text) : [];
    return notes
      .map((note) => ({ note, ...this.#likeness(note, words) }))
      .filter(({ note, ofShorter }) => passes(note, ofShorter))
      .sort(
        (a, b) =>
          b.ofLonger - a.ofLonger ||
          Number(a.note.retired === 'replaced') - Number(b.note.retired === 'replaced'),
      )
      .at(0)?.note;
  }

  #ofFile({ document, path }: Arrival): Version | undefined {
    // Plain text is read as it always was, so there another text is an edit.
    if (document.spans || /\.txt$/i.test(path)) return undefined;
    const named = earlierWithId(this.#workspace, this.#corpusId, document.id).filter(
      (note) => note.patient === (document.patient ?? null) && hasName(note, path),
    );
    const own = named.filter((note) => isFrom(note, path));
    const isTelling = ({ id }: Version): boolean =>
      [textOf(this.#workspace, id), document.text].every(
        (text) => wordsIn(text.slice(0, 1000)).length >= FEWEST_WORDS,
      );
    return this.#best(own.length > 0 ? own : named, document, (note, share) => {
      // In another folder, a file of this name may be another patient's letter from the same template.
      if (!isFrom(note, path)) return share === 1 && isTelling(note);
      if (note.retired !== 'replaced') return true;
      const newest = newestOf(this.#workspace, note.id);
      return share >= LEAST_SHARE.replaced && (newest.placed === 1 || !isFrom(newest, path));
    });
  }

  #ofMessage({ document, origin: { former, idFrom }, path }: Arrival, sent: Sent): Version | undefined {
    const rowsOf = (id: number): SentRow[] =>
      rowsOfNote(this.#workspace, id).filter((row) => sent.ids.some((own) => isRowOf(row, sent, own)));
    const leadOver = ({ said }: SentRow): number =>
      sent.ending || !said.order ? 0 : compareOrders(sent.order, said.order);
    const fits = (note: Version): boolean => {
      if (note.type !== (document.type ?? null) || note.date !== (former?.date ?? null)) return false;
      const newest = newestOf(this.#workspace, note.id);
      const isUnsent = rowsOfNote(this.#workspace, newest.id).length === 0;
      const isSamePatient = note.patient === (document.patient ?? null);
      if (isUnsent) return isSamePatient || (note.patient === document.formerPatient && hasName(note, path));
      const own = rowsOf(note.id);
      if (!isSamePatient || sent.ids.length === 0) return isSamePatient;
      // Its sender's id remembers the order of only its latest text.
      if (own.length > 0) return own.every((row) => leadOver(row) === 0);
      return note.retired === 'replaced' && rowsOf(newest.id).every((row) => leadOver(row) <= 0);
    };
    const formerHash = hashOf(former?.text ?? document.text);
    const same = earlierWithText(this.#workspace, this.#corpusId, document.id, formerHash).find(fits);
    if (same || idFrom === 'position') return same;
    const notes = earlierWithId(this.#workspace, this.#corpusId, document.id).filter(fits);
    return this.#best(notes, document, (note, share) => {
      if (note.retired === 'replaced')
        return share >= LEAST_SHARE.replaced && (hasName(note, path) || rowsOf(note.id).length > 0);
      if (sent.ending && !note.retired) return isFrom(note, path) && share >= LEAST_SHARE.replaced;
      const hasItsId = rowsOf(note.id).length > 0;
      return isFrom(note, path) || (hasItsId && (hasName(note, path) || share >= LEAST_SHARE.counting));
    });
  }
}
