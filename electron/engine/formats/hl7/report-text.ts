// A report's text, from its OBX and NTE segments in their order.
import type { NoteText } from '../../text/scanned-pages.ts';
import { encodingOf } from '../decode.ts';
import type { ReadEmbedded, Remark } from '../documents/embedded.ts';
import { withoutMarkup } from '../documents/without-markup.ts';
import { fromBase64, fromPlain, isBase64, STARTS_A_FILE } from '../reports/base64.ts';
import { laidOut, type NamedValue } from '../reports/named-values.ts';
import { reasonOf, refuse } from '../wording.ts';
import type { Segment } from './segments.ts';
import { afterValue, headingOf, isAnswer, isText, isValue, labelOf, typeOf, valueOf } from './values.ts';

interface Lines {
  kind: 'text' | 'value' | 'comment';
  name?: string;
  lines: string[];
}

interface Embedded {
  kind: 'document';
  name?: string;
  code?: string;
  data: string[];
  mediaType: string;
  encoding: string;
}

/** Each has the comments that follow it. */
type Part = (Lines | Embedded) & { comments: string[] };

const COMMENT = 'Comment';
const stemOf = (name: string | undefined): string | undefined => name?.replace(/\d+/g, '').toLowerCase();
const plainWords = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim()} `;

/** "Findings 1" and "Findings 2" may be lines of one sentence, and a heading must not cut that. */
function isSameRun(run: Lines, name: string | undefined, line: string): boolean {
  if (run.name?.toLowerCase() === name?.toLowerCase()) return true;
  return (
    stemOf(run.name) === stemOf(name) &&
    /^\s*\p{Ll}/u.test(line) &&
    !/[.!?]\s*$/.test(run.lines.at(-1)!.slice(-9))
  );
}

function addDocuments(parts: Part[], observation: Segment): void {
  const code = observation.component(3);
  for (const [repetition, components] of observation.repetitions(5).entries()) {
    // Senders often leave out a component before the encoding.
    const found = components.slice(0, 4).findLastIndex((own) => /^(?:base.?64|b64|hex|a)$/i.test(own.trim()));
    const at = found >= 0 ? found : Math.min(3, components.length - 2);
    const data = components.slice(at + 1).join('^');
    const encoding = components[at] ?? '';
    const last = parts.at(-1);
    const goesOn =
      last?.kind === 'document' &&
      last.code === code &&
      /64/.test(encoding) &&
      !STARTS_A_FILE.test(data) &&
      (STARTS_A_FILE.test(last.data[0]) || (repetition === 0 && !/=\s*$/.test(last.data.at(-1)!.slice(-4))));
    const mediaType = components.slice(Math.max(0, at - 2), Math.max(0, at)).join('/');
    if (goesOn) last.data.push(data);
    else
      parts.push({
        kind: 'document',
        name: headingOf(observation),
        code,
        data: [data],
        mediaType,
        encoding,
        comments: [],
      });
  }
}

function partsOf(segments: Segment[], remark: Remark): Part[] {
  const parts: Part[] = [];
  const codes = Map.groupBy(segments, (own) => own.name === 'OBX' && stemOf(own.component(3)));
  for (const segment of segments) {
    const last = parts.at(-1);
    if (segment.name === 'NTE') {
      if (last && last.kind !== 'comment') last.comments.push(segment.text(3));
      else if (last) last.lines.push(segment.text(3));
      else parts.push({ kind: 'comment', lines: [segment.text(3)], comments: [] });
    } else if (isText(segment)) {
      const value = segment.text(5);
      const line =
        value && value + (typeOf(segment) === 'ST' || segment.component(6) ? afterValue(segment) : '');
      const isAlone = codes.get(stemOf(segment.component(3)))!.length === 1;
      const name = isAlone && isAnswer(segment) ? labelOf(segment) : headingOf(segment);
      if (last?.kind !== 'text' || !isSameRun(last, name, line))
        parts.push({ kind: 'text', name, lines: [line], comments: [] });
      else {
        // A comment waits for the end of a sentence, which it would otherwise cut.
        if (/(?:^|[.!?])\s*$/.test(last.lines.at(-1)!.slice(-9)))
          last.lines.push(...commentOf(last.comments.splice(0)));
        last.lines.push(line);
      }
    } else if (isValue(segment)) {
      const [name, value] = [labelOf(segment), valueOf(segment)];
      if (last?.kind === 'value' && last.name === name && last.comments.length === 0) last.lines.push(value);
      else parts.push({ kind: 'value', name, lines: [value], comments: [] });
    } else if (typeOf(segment) === 'ED') addDocuments(parts, segment);
    else if (typeOf(segment) === 'RP')
      remark('Left out: references to documents outside the file, which Chartmark never follows.');
    else if (segment.text(5).trim() !== '') {
      const type = /^[A-Z]{2,3}$/.test(typeOf(segment)!) ? `the type ${typeOf(segment)}` : 'an unknown type';
      remark(`Left out: OBX values of ${type}, which Chartmark does not read.`);
    }
  }
  return parts;
}

function commentOf(lines: string[]): string[] {
  const text = lines.join('\n').trim();
  return text === '' ? [] : [/^comments?\b/i.test(text) ? text : `${COMMENT}: ${text}`];
}

function bytesOf({ data, encoding }: Embedded, remark: Remark): Buffer {
  const joined = data.join('');
  if (/64/.test(encoding)) return fromBase64(joined, remark);
  if (!/hex/i.test(encoding)) return fromPlain(joined, remark);
  if (/[^\da-f\s]/i.test(joined))
    refuse('What it embeds is damaged: it has characters that are not hexadecimal.');
  return Buffer.from(joined.replace(/\s+/g, ''), 'hex');
}

export interface TextReading {
  embedded: ReadEmbedded;
  remark: Remark;
  /** The message's own, which an embedded text has too. */
  encoding?: string;
}

async function textOfPart(part: Part, { embedded, remark, encoding }: TextReading): Promise<NoteText> {
  if (part.kind === 'document') {
    const bytes = bytesOf(part, remark);
    const isOwnSet =
      encoding &&
      encoding !== 'UTF-8' &&
      /text|plain/i.test(part.mediaType) &&
      encodingOf(bytes) === 'windows-1252';
    return embedded(bytes, part.mediaType + (isOwnSet ? `; charset=${encoding}` : ''));
  }
  const text = (part.kind === 'value' ? part.lines.filter(Boolean) : part.lines).join('\n');
  // A short line could be an accession number.
  if (part.kind === 'text' && text.length >= 40 && isBase64(text)) {
    const decoded = await embedded(fromBase64(text, remark), undefined).catch(() => undefined);
    remark(
      decoded
        ? 'Text that is in Base64 was decoded.'
        : 'Text that looks like Base64 could not be decoded, and was kept as it stands.',
    );
    if (decoded) return decoded;
  }
  return { text: await withoutMarkup(text, remark) };
}

export interface ReportText extends NoteText {
  /** The kinds of part that gave any words. */
  kinds: Set<Part['kind']>;
  hasUnreadDocument: boolean;
  /** Its lines and documents alone, as workspace formats before 9 read them. */
  formerText: string;
  /** Whether it holds documents, markup or characters that those formats may have read otherwise. */
  isFormatted: boolean;
}

/** `reasons` go before the report, unless it repeats them. */
export async function reportText(
  segments: Segment[],
  reading: TextReading,
  reasons: NamedValue[] = [],
): Promise<ReportText> {
  const values: NamedValue[] = [];
  const kinds = new Set<Part['kind']>();
  const documents: string[] = [];
  let hasUnreadDocument = false;
  for (const part of partsOf(segments, reading.remark)) {
    const own = await textOfPart(part, reading).catch((error): NoteText => {
      hasUnreadDocument = true;
      reading.remark(reasonOf(error));
      return { text: '' };
    });
    if (part.kind === 'document') documents.push(own.text);
    const comment = commentOf(part.comments);
    if (own.text.trim() !== '' || own.pages) kinds.add(part.kind);
    if (comment.length > 0) kinds.add('comment');
    values.push({ name: part.name, ...own, comments: comment });
  }
  const lines = segments.flatMap((own) => (own.name === 'OBX' && isText(own) ? own.text(5) : []));
  const formerText = [lines.join('\n'), ...documents].filter((text) => text.trim() !== '').join('\n\n');
  const isFormatted = documents.length > 0 || /[^\t-~]|[<&]|\{\\rtf/.test(formerText);
  const said = reasons.length > 0 ? plainWords(values.map(({ text }) => text).join(' ')) : '';
  const unsaid = reasons.filter(({ text }) => !said.includes(plainWords(text)));
  return { ...laidOut([...unsaid, ...values]), kinds, hasUnreadDocument, formerText, isFormatted };
}
