// The text of HTML, as a reader would see it on a screen.
import { unescape } from 'node:querystring';
import { UserError } from '../../../contract/errors.ts';
import { joinTexts, type NoteText } from '../../text/scanned-pages.ts';
import type { ReadEmbedded, Remark } from '../documents/embedded.ts';
import { TextLayout } from '../layout/text-layout.ts';
import { writePage } from './page.ts';
import { parsePage } from './parse.ts';

/** For HTML inside a record. A fragment may have been shown on any background, and a whole page only on its own. */
export function htmlText(html: string, remark: Remark, isWholePage = false): string {
  if (html === '') return '';
  const layout = new TextLayout();
  for (const noun of writePage(parsePage(html).document, layout, isWholePage).values())
    layout.omissions.leaveOut(noun);
  return layout.finish(remark).text;
}

/** A page that has no words of its own gives those of the pictures and documents that it holds. */
export async function htmlNote(html: string, remark: Remark, embedded: ReadEmbedded): Promise<NoteText> {
  const { document, files } = parsePage(html);
  const layout = new TextLayout();
  const others = writePage(document, layout, true);
  const parts = [layout.finish(() => {})];
  const hasWords = /[\p{L}\d]/u.test(parts[0].text);
  for (const [{ attribs }, noun] of others) {
    const file = hasWords ? undefined : files.get(attribs.src ?? attribs.data);
    try {
      if (file) parts.push(await embedded(Buffer.from(unescape(file.base64), 'base64'), file.mediaType));
      else layout.omissions.leaveOut(noun);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      layout.omissions.leaveOut(noun);
      layout.omissions.remark(error.message);
    }
  }
  for (const line of layout.omissions.lines) remark(line);
  return joinTexts(parts, '\n\n');
}
