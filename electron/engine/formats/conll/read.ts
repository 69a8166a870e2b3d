import { unescape } from 'node:querystring';
import type { Span } from '../../text/document.ts';
import { cellsOf, DOCUMENT_START, isComment, MAX_PREAMBLE_ROWS, TAG, type Layout } from './layout.ts';
import { linesOf } from '../decode.ts';
import type { Finding, Ledger } from '../ledger.ts';
import { counted } from '../wording.ts';

const NEW_DOCUMENT = /^#\s*newdoc\b(?:\s+id\s*=(.*))?/;
/** Left around rows that were copied from a Markdown page. */
const CODE_FENCE = /^```\w*\s*$/;
/** For tags that are a bare B or I. */
const DEFAULT_LABEL = 'entity';

/** One document as its rows arrive. One set of rules reads IOB1, BIO, BIOES and BILOU. */
class Draft {
  id: string | undefined;
  text = '';
  readonly findings: Finding[] = [];
  /** Spans that open with I, E or L after no span of their label: usual in IOB1, a slip in the others. */
  readonly openedInside: Extract<Finding, { span: Span }>[] = [];
  /** Spans that open with B, S or U where IOB1 would have used I. */
  openedOutright = 0;
  private gap = '';
  private open: Span | null = null;

  endSentence(): void {
    // A blank line always parts sentences when the text is segmented again.
    if (this.text !== '') this.gap = '\n\n';
    this.open = null;
  }

  addToken(token: string, tag: RegExpExecArray | null, item: string): void {
    const start = this.text.length + this.gap.length;
    this.text += this.gap + token;
    this.gap = ' ';
    const prefix = tag?.[1]?.toUpperCase();
    if (!prefix) {
      this.open = null;
      return;
    }
    const label = tag![2]?.trim() ?? DEFAULT_LABEL;
    const follows = this.open?.label === label;
    const begins = 'BSU'.includes(prefix);
    if (begins || !follows) {
      this.open = { start, end: start, label };
      const finding = { item, span: this.open };
      this.findings.push(finding);
      if (!begins) this.openedInside.push(finding);
      else if (!follows) this.openedOutright++;
    }
    this.open!.end = this.text.length;
    if ('ELSU'.includes(prefix)) this.open = null;
  }
}

function tokenOf(cells: string[], line: string, layout: Layout): string {
  const spaced = !layout.separator && !line.trim().includes('\t');
  const extra = spaced ? Math.max(0, cells.length - layout.columns) : 0;
  return cells.slice(layout.tokenColumn, layout.tokenColumn + extra + 1).join(' ') || cells.join(' ').trim();
}

function readDrafts(text: string, layout: Layout, ledger: Ledger): Draft[] {
  const drafts = [new Draft()];
  const preamble: number[] = [];
  const untagged: number[] = [];
  let started = false;

  for (const [index, line] of linesOf(text).entries()) {
    const cells = cellsOf(line, layout.separator);
    const newDocument = NEW_DOCUMENT.exec(line);
    if (newDocument || DOCUMENT_START.test(line)) {
      const carried = /\bid=([^\s;,"]+)/.exec(line)?.[1];
      const id = newDocument ? newDocument[1]?.trim() : carried && unescape(carried);
      if (drafts.at(-1)!.text !== '' || (id && drafts.at(-1)!.id)) drafts.push(new Draft());
      drafts.at(-1)!.id ||= id;
      continue;
    }
    const draft = drafts.at(-1)!;
    if (cells.length === 0 || CODE_FENCE.test(line)) draft.endSentence();
    else if (!isComment(cells, layout)) {
      const item = `line ${index + 1}`;
      const tag = cells.length > 1 ? TAG.exec(cells.at(-layout.tagFromEnd) ?? '') : null;
      const inPreamble = !started && preamble.length < MAX_PREAMBLE_ROWS;
      const mistyped = cells.length === layout.columns && /^\w[-_]/.test(cells.at(-layout.tagFromEnd)!);
      // A title can end in a letter that looks like a tag, as "Ward B" does.
      const title = tag ? index === 0 && !tag[2] && cells.length !== layout.columns : !mistyped;
      if (inPreamble && title) {
        preamble.push(index + 1);
        continue;
      }
      started = true;
      draft.addToken(tokenOf(cells, line, layout), tag, item);
      if (tag) continue;
      if (cells.length < layout.columns) untagged.push(index + 1);
      else
        draft.findings.push({ item, dropped: 'Its tag is not O, or B-, I-, E-, S-, L- or U- and a label.' });
    }
  }
  ledger.remarkUnread(preamble, 'a title or header above the first tagged token');
  if (untagged.length > 0) {
    ledger.remark(
      `${counted(untagged.length, 'token')} with no tag, read as outside any span.`,
      `line ${untagged[0]}`,
    );
  }
  return drafts.filter((draft) => draft.text !== '' || draft.id);
}

export function readConll(fileId: string, text: string, layout: Layout, ledger: Ledger): void {
  const drafts = readDrafts(text, layout, ledger);
  if (drafts.length === 0) drafts.push(new Draft());
  const openedInside = drafts.flatMap((draft) => draft.openedInside);
  if (openedInside.length < drafts.reduce((sum, draft) => sum + draft.openedOutright, 0)) {
    for (const finding of openedInside)
      finding.repair = 'Its first tag continues a span, so one was begun there.';
  }
  for (const [index, draft] of drafts.entries()) {
    const id = draft.id || (drafts.length === 1 ? fileId : `${fileId}/${index + 1}`);
    ledger.addDocument(id, draft.text, draft.findings);
  }
  if (layout.hasOtherTags) ledger.remark('It has more than one column of tags. Only the last was read.');
}
