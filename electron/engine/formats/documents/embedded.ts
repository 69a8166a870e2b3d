import type { NoteText } from '../../text/scanned-pages.ts';
import type { Details } from '../collector.ts';

export type Remark = (reason: string) => void;
export type Narrative = Details & { text: string };

/** Gives the text of a document that is inside another. It throws the reason if there is none. */
export type ReadEmbedded = (bytes: Buffer, mediaType: string | undefined) => Promise<NoteText>;

export const RTF_OPENING = /^\s*\{\\rtf/;
export const HTML_OPENING = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html|body)\b/i;
