// A mention's status where the note says it plainly: by a cue, a remark, a change of drug or a negation.
import type { Span, Status } from '../../../contract/records.ts';
import type { StatusGroup } from '../../../contract/rules.ts';
import type { SentenceSpans } from '../sentence-spans.ts';
import { decidedBy, type Cue, type CueReader, type Decided, type CueMatch } from './cue-reader.ts';
import { remarkAfter } from './layout.ts';
import type { Mention } from './mentions.ts';
import { qualified, type Change } from './orders.ts';

/** These are more specific than a negation, so they override it. */
const NOT_TAKEN: (Status | undefined)[] = ['stopped', 'held', 'not-taken'];

/** For the last drug or treatment of each line. */
export function remarkCues(
  reader: CueReader<StatusGroup>,
  text: string,
  mentions: Mention[],
): Map<Mention, Cue<StatusGroup>> {
  const cues = new Map<Mention, Cue<StatusGroup>>();
  const interventions = mentions.filter(({ kind }) => kind !== 'problem');
  for (const [at, mention] of interventions.entries()) {
    if (mention.kind !== 'treatment') continue;
    const remark = remarkAfter(text, mention.span.end, interventions[at + 1]?.span.start ?? Infinity);
    const group = remark && reader.ofRemark(remark).find(({ kinds }) => kinds.includes('treatment'));
    if (group) cues.set(mention, { group, place: remark });
  }
  return cues;
}

/**
 * The cues that stopped one particular drug. A sentence's only cue before its first drug is left out, since its list may go
 * on.
 */
export function usedStopCues(
  marks: CueMatch<StatusGroup>[],
  cues: (Cue<StatusGroup> | undefined)[],
): CueMatch<StatusGroup>[] {
  return marks.filter((mark) => {
    const at = cues.findIndex((cue) => cue?.place === mark);
    const group = cues[at]?.group;
    return (
      group && NOT_TAKEN.includes(group.status) && (group.side === 'after' || at > 0 || mark !== marks.at(-1))
    );
  });
}

export function cuedStatus(
  text: string,
  sentence: SentenceSpans,
  mention: Mention,
  { assertion, cue: negation }: Pick<Span, 'assertion' | 'cue'>,
  { cue, change }: { cue?: Cue<StatusGroup>; change?: Change },
): Decided<Status> | undefined {
  const { tokens, words } = sentence;
  const status = cue?.group.status;
  const place = typeof cue?.place === 'object' ? cue.place : undefined;
  // In "has not missed", the cue has taken the negation into account.
  const holdsNegation =
    place && tokens.slice(place.first, place.end).some(({ start }) => start === negation?.[0]);
  if (assertion === 'absent' && mention.kind === 'treatment' && !holdsNegation && !NOT_TAKEN.includes(status))
    return { value: 'not-taken' };
  if (change && (!cue || status === 'active')) return { value: change.status, cue: tokens[change.verb].text };
  if (!cue) return undefined;
  return decidedBy(
    text,
    sentence,
    cue,
    place ? qualified(cue.group.status, words, place, mention) : cue.group.status,
  );
}
