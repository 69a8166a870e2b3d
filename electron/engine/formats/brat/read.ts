import type { Link } from '../../../contract/concepts/links.ts';
import type { Range } from '../../text/document.ts';
import { alignClaims, type Claim, type ClaimedText } from '../align.ts';
import type { TextFile } from '../containers/text-file.ts';
import { linesOf } from '../decode.ts';
import { givenCode } from '../output/codes.ts';
import type { Reading } from '../reader.ts';
import { refuse } from '../wording.ts';

const RANGES = String.raw`\d+ +\d+(?: *; *\d+ +\d+)*`;
/** With tabs a label may hold spaces. Without them, it is one word. */
const TABBED = new RegExp(String.raw`^\S+ *\t([^\t]{1,200}?) +(${RANGES}) *(?:\t(.*))?$`, 's');
const SPACED = new RegExp(String.raw`^\S+\s+(\S+)\s+(\d+\s+\d+(?: *; *\d+ +\d+)*)(?:\s(.*))?$`, 's');

const SPAN_LINE = /^(?:[Tt]\d+\s|T\S*\t|T\d+$)/;
const REFERENCE = /^N\d*\s+\S+\s+(\S+)\s+(\S+)(?:\s+(.*))?$/s;
const OTHER_LINE = /^(?:([REAMN#])(?:\d+\s|\S*\t)|(\*)\s)/;
const otherKinds: Record<string, string> = {
  R: 'relation',
  '*': 'relation',
  E: 'event',
  A: 'attribute',
  M: 'attribute',
  N: 'concept id',
  '#': 'comment',
};

interface BratFile {
  claims: ClaimedText['claims'];
  others: Record<string, number>;
  unreadLines: number[];
}

function parseSpan(line: string, lineNumber: number): ClaimedText['claims'][number] {
  const item = /^T\d{1,9}\b/.exec(line)?.[0] ?? `line ${lineNumber}`;
  const match = TABBED.exec(line) ?? SPACED.exec(line);
  if (!match) return { item, dropped: 'Its line is not an id, a label, offsets and quoted text.' };
  const ranges = match[2].split(';').map((range) => range.trim().split(/\s+/).map(Number) as Range);
  return { item, label: match[1].trim(), ranges, quote: match[3] ?? '' };
}

function lengthOf({ ranges }: Claim): number {
  return ranges.reduce((sum, [start, end]) => sum + end - start, 0);
}

export function parseBrat(annotations: string): BratFile {
  const file: BratFile = { claims: [], others: {}, unreadLines: [] };
  // Some tools quote a span across a line break as it stands, so that the quote runs on to the next line.
  let open: { claim: Claim; length: number } | undefined;
  const spans = new Map<string, Claim>();
  const references: [target: string, concept: Link][] = [];
  for (const [index, rawLine] of linesOf(annotations).entries()) {
    const line = rawLine.trimStart();
    if (line === '') continue;
    const other = OTHER_LINE.exec(line);
    const reference = other && REFERENCE.exec(line);
    if (SPAN_LINE.test(line)) {
      const claim = parseSpan(line, index + 1);
      file.claims.push(claim);
      open = 'quote' in claim ? { claim, length: lengthOf(claim) } : undefined;
      if (open) spans.set(line.split(/\s/, 1)[0], open.claim);
    } else if (reference) {
      references.push([reference[1], givenCode(reference[2], reference.at(3)?.trim())]);
      open = undefined;
    } else if (other) {
      const kind = otherKinds[other[1] ?? other[2]];
      file.others[kind] = (file.others[kind] ?? 0) + 1;
      open = undefined;
    } else if (open && open.claim.quote.length + line.length < open.length) open.claim.quote += ` ${line}`;
    else file.unreadLines.push(index + 1);
  }
  for (const [target, concept] of references) {
    const claim = spans.get(target);
    if (claim) (claim.concepts ??= []).push(concept);
    else file.others[otherKinds.N] = (file.others[otherKinds.N] ?? 0) + 1;
  }
  return file;
}

export async function readBrat(
  file: TextFile,
  { source, options, collector, annotationText }: Reading,
): Promise<void> {
  const note = await file.asNote();
  if (options.annotations === false) return collector.addDocument(source.id, note.text, null);
  const { claims, others, unreadLines } = parseBrat(await annotationText(source.annotationPath!));
  if (claims.length === 0 && Object.keys(others).length === 0 && unreadLines.length > 0)
    refuse('Its .ann file holds no brat annotations. Correct or remove that file.');
  const [results] = alignClaims([{ text: note.text, claims }], note.hadByteOrderMark);
  collector.addDocument(source.id, note.text, results);
  collector.remarkNotKept(others);
  collector.remarkUnread(unreadLines, 'not brat annotations');
}
