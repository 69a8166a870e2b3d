import type { NoteText } from '../../text/scanned-pages.ts';
import type { Details } from '../collector.ts';

export type Remark = (reason: string) => void;
export type Narrative = Details & { text: string };

/** Gives the text of a document that is inside another. It throws the reason if there is none. */
export type ReadEmbedded = (bytes: Buffer, mediaType: string | undefined) => Promise<NoteText>;

export const RTF_OPENING = /^\s*\{\\rtf/;
export const HTML_OPENING = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html|body)\b/i;

/** Some systems keep RTF or HTML, whole or in part, where text is expected. */
export async function withoutMarkup(text: string, remark: Remark): Promise<string> {
  const opening = text.slice(0, 500);
  if (RTF_OPENING.test(opening)) return (await (await import('../rtf/read.ts')).rtfText(text, remark)).text;
  if (!/[<&]/.test(text)) return text;
  const isPage = HTML_OPENING.test(opening);
  const found = isPage ? { html: text } : (await import('../html/fragments.ts')).fragmentIn(text);
  return 'html' in found
    ? (await import('../html/read.ts')).htmlText(found.html, remark, isPage)
    : found.text;
}
