// What a list's layout says of its items: the words that introduce it, and the remark that ends an item's line.
import type { SentenceSpans } from '../sentence-spans.ts';
import type { Mention } from './mentions.ts';
import { isDirection, isWord } from './words.ts';

const LINE = /^.*$/gm;
/** Indentation, and a bullet, a number or a box. */
const PREFIX = /^[ \t]*(?:[-–•*·>o☐☒☑]\s|\(?\d{1,2}[.)]\s|\[.?\])?[ \t]*/u;
const LONGEST_LEAD = 140;
const NAMES_A_LIST = /\b(?:medications?|medicines?|meds|drugs|following|these)\b/i;
const CAPITALS = /^[\p{Lu} ]{4,40}$/u;
const LABEL = /^\p{L}[\p{L} /&]{1,30}:/u;
/** Such lines say more about the item above them. */
const DETAIL = /^(?:(?:commonly|also) known as|generic|reason|sig|dose|comments?|instructions|reactions?)\b/i;
const PROSE = /\b(?:is|was|are|were|will|should|he|she|we|patient)\b/i;

interface List {
  lead: string;
  /** The indentation and bullet of its first item, with any number replaced by 1. */
  prefix?: string;
  isSpaced?: boolean;
}

/** Maps the offset of each list item to the words that introduce its list. `starts` are the offsets of the entities. */
export function leadsOfItems(text: string, starts: Set<number>): Map<number, string> {
  const leads = new Map<number, string>();
  let list: List | undefined;
  let isAfterBlank = false;
  for (const { 0: line, index } of text.matchAll(LINE)) {
    // The two halves of a Windows line end have no line between them.
    if (text[index - 1] === '\r' && text[index] === '\n') continue;
    const [bullet] = PREFIX.exec(line)!;
    const words = line.slice(bullet.length).trimEnd();
    const start = index + bullet.length;
    const prefix = bullet.replace(/\d+/, '1');
    const wasAfterBlank = isAfterBlank;
    isAfterBlank = words === '';
    if (isAfterBlank || DETAIL.test(words)) continue;
    const lastSentence = words.slice(words.slice(0, -1).lastIndexOf('. ') + 1).trim();
    const isBareLead =
      words.length <= LONGEST_LEAD &&
      !/\d|\.$/.test(words) &&
      !starts.has(start) &&
      (NAMES_A_LIST.test(words) || CAPITALS.test(words));
    if (/:\**$/.test(words) || isBareLead) {
      list = lastSentence.length <= LONGEST_LEAD ? { lead: lastSentence.replace(/:\**$/, '') } : undefined;
      continue;
    }
    if (!list) continue;
    list.isSpaced ??= wasAfterBlank;
    list.prefix ??= prefix;
    const isEnded =
      prefix === ''
        ? list.prefix !== '' || (wasAfterBlank && !list.isSpaced) || (LABEL.test(words) && !starts.has(start))
        : wasAfterBlank && prefix !== list.prefix;
    if (isEnded || (prefix === '' && PROSE.test(words))) list = undefined;
    else leads.set(start, list.lead);
  }
  return leads;
}

/** In words. */
const LONGEST_INLINE_LEAD = 12;

/** The words before a colon that stands just before the mention, as in "Held on admission: metformin". */
function inlineLead(text: string, { tokens, words }: SentenceSpans, { first }: Mention): string | undefined {
  let colon = first - 1;
  while (colon > 0 && words[colon] !== ':' && first - colon < 4 && !/\p{L}/u.test(words[colon])) colon--;
  if (colon < 1 || words[colon] !== ':') return undefined;
  let start = colon;
  while (start > 0 && colon - start < LONGEST_INLINE_LEAD && !/^[.,;:]$/.test(words[start - 1])) start--;
  return words.slice(start, colon).some(isWord)
    ? text.slice(tokens[start].start, tokens[colon].start)
    : undefined;
}

/** For each mention, the lead of its list, or an empty text. */
export function leadsInSentence(
  text: string,
  sentence: SentenceSpans,
  mentions: Mention[],
  itemLeads: Map<number, string>,
): string[] {
  let lead = '';
  return mentions.map((mention, at) => {
    // In a list that was flattened to one line, only the doses stand between the drugs.
    const gap = at > 0 ? sentence.words.slice(mentions[at - 1].outerEnd, mention.first) : [];
    if (!mention.isListed && !(gap.length > 0 && gap.every(isDirection)))
      lead = itemLeads.get(mention.span.start) ?? inlineLead(text, sentence, mention) ?? '';
    return lead;
  });
}

const LONGEST_ORDER = 200;
const REMARK = /(?:[([|\t]|[.:] | [-–—] | {2})[ \t]*(\p{L}[\p{L}\d /'’]{2,30}?)[ \t.|)\]]*$/u;

/** The words that stand apart at the end of the line, as in "… twice daily with food (discontinued)". */
export function remarkAfter(text: string, end: number, nextStart: number): string | undefined {
  const [rest] = /^.*/.exec(text.slice(end, end + LONGEST_ORDER))!;
  return rest.length < LONGEST_ORDER && end + rest.length <= nextStart ? REMARK.exec(rest)?.[1] : undefined;
}
