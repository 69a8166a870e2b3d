// What a file says about a note's identity and its other versions.
import { hash } from 'node:crypto';

/** An id that a sender gives a note. */
export interface SentId {
  /** With its kind, such as `DocumentReference/7`. */
  key: string;
  /** Who issued it, where the id itself says so. */
  authority?: string;
  /** The id that a note is stored under if it came with this one. */
  givenId?: string;
}

/** Values that order two versions, the most significant first. Null is unknown, and is skipped. */
export type VersionOrder = (number | null)[];

/** What an HL7 message, a FHIR resource or a CDA document says of itself. */
export interface Sent {
  standard: 'hl7' | 'fhir' | 'cda';
  /** All versions of the note have these. */
  ids: SentId[];
  /** Others may refer to it by these, but notes that share one need not be versions. */
  aliases?: SentId[];
  sender?: string;
  /** Distinguishes separate reports that properly share an id, such as those of one accession. */
  part?: string;
  order: VersionOrder;
  stage?: 'preliminary' | 'correction' | 'addendum';
  /** The sender has withdrawn it, or has replaced it with a note that it does not name. */
  ending?: 'withdrawn' | 'superseded';
  replaces?: SentId[];
  /** It names a parent without saying whether it adds to that or replaces it. */
  mayReplace?: SentId[];
  /** It has only what stands beside a report, such as comments, and so does not replace one. */
  lacksReport?: true;
  /** It brings no text, and only says what became of a note. */
  isNotice?: true;
}

export interface Origin {
  /** Where the id came from, if the record has none of its own. Several notes may share an encounter's id. */
  idFrom?: 'file' | 'position' | 'encounter';
  /** A hash of each row of a table that it was read from. */
  rows?: number[];
  sent?: Sent;
  /** Its text came out of markup or a character set, so workspace formats before 9 may have read any other. */
  isFormatted?: boolean;
  /** The same record as workspace formats before 9 read it, exactly so unless it is formatted. It finds the notes that those stored, or deleted. */
  former?: {
    text: string;
    date?: string;
    /** The ids of the notes that were made of the messages which continue it. */
    partIds?: string[];
  };
}

/** Fits a JavaScript number and a small index. */
export const shortHash = (text: string): number => parseInt(hash('sha256', text).slice(0, 13), 16);

/** Positive if `a` is the later, and zero if the order is unknown. */
export function compareOrders(a: VersionOrder, b: VersionOrder): number {
  for (const [at, own] of a.entries()) {
    const other = b[at] ?? null;
    if (own !== null && other !== null && own !== other) return own - other;
  }
  return 0;
}

/** The name that a file will have once the program that is writing it has finished. */
export const finishedName = (path: string): string =>
  path.replace(/(?<=[^/\\])\.(?:part|partial|filepart|crdownload|download|te?mp)$/i, '');
