// The text of an RTF document, by version 1.9.1 of its specification.
import type { NoteText } from '../../text/scanned-pages.ts';
import type { ReadEmbedded, Remark } from '../documents/embedded.ts';
import { hasWords } from '../word/items.ts';
import { documentText } from '../word/write.ts';
import { refuse } from '../wording.ts';
import { parseRtf, type Group } from './parse.ts';
import { RtfReader } from './reader.ts';

function endsInWord(group: Group): boolean {
  const last = group.at(-1);
  return typeof last === 'string' ? /[\da-z]$|\d[.,]$/i.test(last.slice(-2)) : false;
}

/** A string is a document that came as text, as in a table's cell. Pictures are read only through `embedded`. */
export async function rtfText(
  rtf: Buffer | string,
  remark: Remark,
  embedded?: ReadEmbedded,
): Promise<NoteText> {
  const { root, unclosed } =
    typeof rtf === 'string' ? parseRtf(rtf, true) : parseRtf(rtf.toString('latin1'), false);
  const document = new RtfReader().read(root);
  if (unclosed) {
    // A word or a dose that stops in its middle would be read as another.
    if (!hasWords(document.items) || endsInWord(unclosed)) refuse('Its RTF is damaged or cut short.');
    remark('Its RTF lacks a closing brace, so it may be cut short. All that it holds was read.');
  }
  return documentText(document, remark, embedded);
}
