import { alignClaims, type ClaimedText } from '../align.ts';
import { linesOf } from '../decode.ts';
import type { Collector } from '../collector.ts';
import { givenCodes } from '../output/codes.ts';
import { refuse } from '../wording.ts';

const PASSAGE = /^\s*([^|\s][^|\t]{0,99})\|([ta])\|(.*)$/is;
const MENTION = /^\s*(\S[^\t]{0,99}?)(?<! )[\t ]+-?\d+[\t ]+-?\d+(?:[\t ]|$)/;
const RELATION = /^[^\t]+\t[^\t\d][^\t]*\t[^\t]+\t/;

interface PubTatorRecord {
  id: string;
  title: string;
  abstract: string | null;
  claims: ClaimedText['claims'];
}

/** A title line near the top, which has a number for its id or is followed by a line with the same id. */
export function looksLikePubTator(text: string): boolean {
  const lines = linesOf(text.slice(0, 65_536)).filter((line) => line.trim() !== '');
  return lines.slice(0, 6).some((line, index) => {
    const [, id, kind] = PASSAGE.exec(line) ?? [];
    if (kind?.toLowerCase() !== 't') return false;
    const next =
      lines
        .at(index + 1)
        ?.trimStart()
        .toLowerCase() ?? '';
    return /^\d{4,}$/.test(id) || ['|a|', '\t'].some((mark) => next.startsWith(id.toLowerCase() + mark));
  });
}

function parseMention(columns: string[], item: string): ClaimedText['claims'][number] {
  if (columns.length < 5) return { item, dropped: 'Its line is not five or more columns with tabs between.' };
  const [, start, end, quote, label, codes] = columns;
  return {
    item,
    label: label.trim(),
    ranges: [[Number(start), Number(end)]],
    quote,
    concepts: givenCodes(codes),
  };
}

/** Spaces at the ends of the lines are left out only if the offsets show that they were added later. */
function textOf({ title, abstract, claims }: PubTatorRecord): string {
  const lines = abstract ? [title, abstract] : [title];
  const whole = lines.join('\n');
  const trimmed = lines.map((line) => line.trimEnd()).join('\n');
  const placed = (text: string): number =>
    alignClaims([{ text, claims }], false)[0].filter((result) => 'span' in result).length;
  return title !== title.trimEnd() && placed(trimmed) > placed(whole) ? trimmed : whole;
}

export function readPubTator(text: string, collector: Collector): void {
  const records: PubTatorRecord[] = [];
  const latest = new Map<string, PubTatorRecord>();
  const unreadLines: number[] = [];
  let relations = 0;

  for (const [index, line] of linesOf(text).entries()) {
    if (line.trim() === '') continue;
    const passage = PASSAGE.exec(line);
    const mention = passage ? null : MENTION.exec(line);
    if (passage) {
      const id = passage[1].trim();
      const isTitle = passage[2].toLowerCase() === 't';
      let record = latest.get(id);
      if (isTitle || record?.abstract !== null) {
        record = { id, title: '', abstract: null, claims: [] };
        records.push(record);
        latest.set(id, record);
      }
      record[isTitle ? 'title' : 'abstract'] = passage[3];
    } else if (mention) {
      const item = `line ${index + 1}`;
      const columns = line.split('\t');
      const record = latest.get(mention[1].trim());
      if (record) record.claims.push(parseMention(columns, item));
      else collector.dropStray(item, 'No title or abstract above it has its id.');
    } else if (RELATION.test(line)) relations++;
    else unreadLines.push(index + 1);
  }
  if (records.length === 0) refuse('It is not PubTator: it has no "ID|t|title" line.');

  const texts = records.map((record) => ({ text: textOf(record), claims: record.claims }));
  const annotated = records.some(({ claims }) => claims.length > 0);
  for (const [index, results] of alignClaims(texts, false).entries()) {
    collector.addDocument(records[index].id, texts[index].text, annotated ? results : null);
  }
  collector.remarkNotKept({ relation: relations });
  collector.remarkUnread(unreadLines, 'not a title, an abstract, a mention or a relation');
}
