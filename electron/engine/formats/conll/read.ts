import { unescape } from 'node:querystring';
import type { Span } from '../../text/document.ts';
import {
  cellsOf,
  DOCUMENT_START,
  isComment,
  MAX_PREAMBLE_ROWS,
  tagsOf,
  withTagsJoined,
  type Layout,
  type Tag,
} from './layout.ts';
import { linesOf } from '../decode.ts';
import type { SpanResult, Collector } from '../collector.ts';
import { counted } from '../wording.ts';

const NEW_DOCUMENT = /^#\s*newdoc\b(?:\s+id\s*=(.*))?/;
/** Left around rows that were copied from a Markdown page. */
const CODE_FENCE = /^```\w*\s*$/;
/** For tags that are a bare B or I. */
const DEFAULT_LABEL = 'entity';

/** One document as its rows arrive. One set of rules reads IOB1, BIO, BIOES and BILOU. */
class DocumentBuilder {
  id: string | undefined;
  text = '';
  readonly results: SpanResult[] = [];
  /** Spans that open with I, E or L after no span of their label: usual in IOB1, a slip in the others. */
  readonly openedInside: Extract<SpanResult, { span: Span }>[] = [];
  /** Spans that open with B, S or U where IOB1 would have used I. */
  openedOutright = 0;
  private gap = '';
  private open: Span[] = [];

  endSentence(): void {
    // A blank line always parts sentences when the text is segmented again.
    if (this.text !== '') this.gap = '\n\n';
    this.open = [];
  }

  addToken(token: string, tags: Tag[], item: string): void {
    const start = this.text.length + this.gap.length;
    this.text += this.gap + token;
    this.gap = ' ';
    // Of two spans with one label, the outer began first and ends last.
    const before = Map.groupBy(this.open.toReversed(), ({ label }) => label);
    const rankOf = ({ prefix = '' }: Tag): number => 'IMELBSU'.indexOf(prefix);
    this.open = [];
    for (const { prefix, label = DEFAULT_LABEL } of tags.toSorted((a, b) => rankOf(a) - rankOf(b))) {
      if (!prefix) continue;
      const begins = 'BSU'.includes(prefix);
      let span = begins ? undefined : before.get(label)?.pop();
      if (!span) {
        span = { start, end: start, label };
        const result = { item, span };
        this.results.push(result);
        if (!begins) this.openedInside.push(result);
        else if (!before.has(label)) this.openedOutright++;
      }
      span.end = this.text.length;
      if (!'ELSU'.includes(prefix)) this.open.push(span);
    }
  }
}

function tokenOf(cells: string[], line: string, layout: Layout): string {
  const spaced = !layout.separator && !line.trim().includes('\t');
  const extra = spaced ? Math.max(0, cells.length - layout.columns) : 0;
  return cells.slice(layout.tokenColumn, layout.tokenColumn + extra + 1).join(' ') || cells.join(' ').trim();
}

function readDocuments(text: string, layout: Layout, collector: Collector): DocumentBuilder[] {
  const builders = [new DocumentBuilder()];
  const preamble: number[] = [];
  const untagged: number[] = [];
  let started = false;

  for (const [index, line] of linesOf(text).entries()) {
    const cells = withTagsJoined(cellsOf(line, layout.separator), layout);
    const newDocument = NEW_DOCUMENT.exec(line);
    if (newDocument || DOCUMENT_START.test(line)) {
      const carried = /\bid=([^\s;,"]+)/.exec(line)?.[1];
      const id = newDocument ? newDocument[1]?.trim() : carried && unescape(carried);
      if (builders.at(-1)!.text !== '' || (id && builders.at(-1)!.id)) builders.push(new DocumentBuilder());
      builders.at(-1)!.id ||= id;
      continue;
    }
    const builder = builders.at(-1)!;
    if (cells.length === 0 || CODE_FENCE.test(line)) builder.endSentence();
    else if (!isComment(cells, layout)) {
      const item = `line ${index + 1}`;
      const tags = cells.length > 1 ? tagsOf(cells.at(-layout.tagFromEnd)) : null;
      const inPreamble = !started && preamble.length < MAX_PREAMBLE_ROWS;
      const mistyped = cells.length === layout.columns && /^\w[-_]/.test(cells.at(-layout.tagFromEnd)!);
      // A title can end in a letter that looks like a tag, as "Ward B" does.
      const title = tags ? index === 0 && !tags[0].label && cells.length !== layout.columns : !mistyped;
      if (inPreamble && title) {
        preamble.push(index + 1);
        continue;
      }
      started = true;
      builder.addToken(tokenOf(cells, line, layout), tags ?? [], item);
      if (tags) continue;
      if (cells.length < layout.columns) untagged.push(index + 1);
      else
        builder.results.push({ item, dropped: 'Its tag is not O, or B-, I-, E-, S-, L- or U- and a label.' });
    }
  }
  collector.remarkUnread(preamble, 'a title or header above the first tagged token');
  if (untagged.length > 0) {
    collector.remark(
      `${counted(untagged.length, 'token')} with no tag, read as outside any span.`,
      `line ${untagged[0]}`,
    );
  }
  return builders.filter((builder) => builder.text !== '' || builder.id);
}

export function readConll(fileId: string, text: string, layout: Layout, collector: Collector): void {
  const builders = readDocuments(text, layout, collector);
  if (builders.length === 0) builders.push(new DocumentBuilder());
  const openedInside = builders.flatMap((builder) => builder.openedInside);
  if (openedInside.length < builders.reduce((sum, builder) => sum + builder.openedOutright, 0)) {
    for (const result of openedInside)
      result.repair = 'Its first tag continues a span, so one was begun there.';
  }
  for (const [index, builder] of builders.entries()) {
    const id = builder.id || (builders.length === 1 ? fileId : `${fileId}/${index + 1}`);
    collector.addDocument(id, builder.text, builder.results);
  }
  if (layout.hasOtherTags) collector.remark('It has more than one column of tags. Only the last was read.');
}
