import { HTML_OPENING, RTF_OPENING, type Remark } from './embedded.ts';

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
