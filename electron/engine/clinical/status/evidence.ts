// What a note says of each mention's status and time: what the cues decide, and the features for the rest.
import type { Status } from '../../../contract/records.ts';
import type { Rules, StatusGroup, TimeGroup } from '../../../contract/rules.ts';
import type { Span } from '../../text/document.ts';
import type { KindOf } from '../entry-fields.ts';
import { wordsOf } from '../phrases.ts';
import type { Marked } from '../placed.ts';
import { CueReader, groupsOf, type Cue, type Mark, type Reading } from './cue-reader.ts';
import { SentenceFeatures } from './features.ts';
import { inlineLead, leadsOfItems, remarkAfter } from './layout.ts';
import { mentionsIn, type Mention } from './mentions.ts';
import { changesOfDrug, qualified, type Change } from './orders.ts';
import { isDirection, isWord } from './words.ts';

export type Asserted = Pick<Span, 'assertion' | 'cue' | 'section' | 'heading'>;

export interface Decided<Value> {
  value: Value;
  /** The words that decided it, as written. None where the assertion did. */
  cue?: string;
}

export interface Evidence {
  mention: Mention;
  status?: Decided<Status>;
  historical?: Decided<boolean>;
  features: () => number[];
}

type Group = StatusGroup | TimeGroup;

function nearCues({ marks }: Reading<Group>, words: string[], { first, outerEnd }: Mention): string[] {
  const valueOf = (mark: Mark<Group> | undefined, side: Group['side']): string | undefined => {
    const group = mark && groupsOf(mark).find((own) => own.side === side);
    return group && String('status' in group ? group.status : group.historical);
  };
  const earlier = marks.filter(({ end }) => end <= first);
  const before = earlier.findLast((mark) => valueOf(mark, 'before'));
  const stop = before && before !== earlier.at(-1) ? words[earlier.at(-1)!.first] : '';
  const after = marks.find((mark) => mark.first >= outerEnd);
  return [`${valueOf(before, 'before')} ${stop}`, `${valueOf(after, 'after')}`];
}

function textOf(text: string, { tokens, words }: Marked, place: Cue<Group>['place']): string {
  if (typeof place === 'string') return place.trim();
  const own = tokens.slice(place.first, place.end).filter((_, at) => isWord(words[place.first + at]));
  return own.length > 0 ? text.slice(own[0].start, own.at(-1)!.end) : tokens[place.first].text;
}

/** Each says more than that the drug is not being taken. */
const NOT_TAKEN: (Status | undefined)[] = ['stopped', 'held', 'not-taken'];

function decidedStatus(
  text: string,
  sentence: Marked,
  mention: Mention,
  { assertion, cue: negation }: Asserted,
  { cue, change }: { cue?: Cue<StatusGroup>; change?: Change },
): Decided<Status> | undefined {
  const status = cue?.group.status;
  // In "has not missed", the cue has taken the negation into account.
  const isNegationUsed =
    negation &&
    typeof cue?.place === 'object' &&
    sentence.tokens.slice(cue.place.first, cue.place.end).some(({ start }) => start === negation[0]);
  const isNegated = assertion === 'absent' && mention.kind === 'treatment' && !isNegationUsed;
  if (isNegated && !NOT_TAKEN.includes(status)) return { value: 'not-taken' };
  if (change && (!cue || status === 'active'))
    return { value: change.status, cue: sentence.tokens[change.verb].text };
  if (!cue) return undefined;
  const { group, place } = cue;
  const value =
    typeof place === 'string' ? group.status : qualified(group.status, sentence.words, place, mention);
  return { value, cue: textOf(text, sentence, place) };
}

/** Finds the cue in the headings above a mention, the nearest first, and reads each heading once. */
function headingCues<Own extends Group>(
  reader: CueReader<Own>,
): (headings: string[], mention: Mention) => Cue<Own> | undefined {
  const known = new Map<string, Own[]>();
  return (headings, { kind }) => {
    for (const heading of headings) {
      const groups = known.getOrInsertComputed(heading, () => reader.ofHeading(heading));
      // A heading such as "History" is no cue for its whole section merely because the word is one in a sentence.
      const group = groups.find(
        ({ kinds, side }) => kinds.includes(kind) && (side === 'heading' || heading === headings[0]),
      );
      if (group) return { group, place: heading };
    }
    return undefined;
  };
}

export class EvidenceReader {
  readonly #status: CueReader<StatusGroup>;
  readonly #time: CueReader<TimeGroup>;
  readonly #kindOf: KindOf;

  constructor({ status, time }: Rules, kindOf: KindOf) {
    this.#status = new CueReader(status);
    this.#time = new CueReader(time);
    this.#kindOf = kindOf;
  }

  /** For the last drug or treatment of a line. */
  #remarks(text: string, mentions: Mention[]): Map<Mention, Cue<StatusGroup>> {
    const cues = new Map<Mention, Cue<StatusGroup>>();
    const care = mentions.filter(({ kind }) => kind !== 'problem');
    care.forEach((mention, at) => {
      const remark =
        mention.kind === 'treatment' &&
        remarkAfter(text, mention.span.end, care[at + 1]?.span.start ?? Infinity);
      const group = remark && this.#status.ofRemark(remark).find(({ kinds }) => kinds.includes('treatment'));
      if (group) cues.set(mention, { group, place: remark });
    });
    return cues;
  }

  /** In order of position. */
  *in(text: string, sentences: Marked[], assertedOf: (span: Span) => Asserted): Generator<Evidence> {
    const starts = new Set(sentences.flatMap(({ entities }) => entities.map(({ span }) => span.start)));
    const leads = leadsOfItems(text, starts);
    const [statusAbove, timeAbove] = [headingCues(this.#status), headingCues(this.#time)];
    const wordsAbove = new Map<string, string[]>();
    const bySentence = sentences.map((sentence) => mentionsIn(sentence, this.#kindOf));
    const remarks = this.#remarks(text, bySentence.flat());

    for (const [at, sentence] of sentences.entries()) {
      const [{ words }, mentions] = [sentence, bySentence[at]];
      const hasCare = mentions.some(({ kind }) => kind !== 'problem');
      const status = hasCare ? this.#status.read(words, mentions) : { marks: [], falseCues: [] };
      const time = this.#time.read(words, mentions);
      const statusCues = hasCare ? this.#status.decide(words, mentions, status) : [];
      const timeCues = this.#time.decide(words, mentions, time);
      const changes = changesOfDrug(words, mentions);
      let features: SentenceFeatures | undefined;
      let lead = '';

      for (const [index, mention] of mentions.entries()) {
        const asserted = assertedOf(mention.span);
        const { assertion, section, heading } = asserted;
        // In a list that was flattened to one line, only the doses stand between the drugs.
        const gap = words.slice(mentions[index - 1]?.outerEnd, mention.first);
        if (!mention.isListed && !(index > 0 && gap.length > 0 && gap.every(isDirection)))
          lead = leads.get(mention.span.start) ?? inlineLead(text, sentence, mention) ?? '';
        const headings = [lead, heading ?? '', section ?? ''];
        const timeCue = this.#time.highest(timeCues[index], timeAbove(headings, mention));

        const statusCue = this.#status.highest(
          statusCues[index],
          statusAbove(headings, mention),
          remarks.get(mention),
        );
        yield {
          mention,
          status:
            mention.kind === 'problem'
              ? undefined
              : decidedStatus(text, sentence, mention, asserted, {
                  cue: statusCue,
                  change: changes.get(index),
                }),
          historical: timeCue && {
            value: timeCue.group.historical,
            cue: textOf(text, sentence, timeCue.place),
          },
          features: () => {
            features ??= new SentenceFeatures(words, mentions, [...status.falseCues, ...time.falseCues]);
            const above = headings[0] === headings[1] ? headings[0] : `${headings[0]} ${headings[1]}`;
            return features.of(index, {
              assertion,
              section,
              above: wordsAbove.getOrInsertComputed(above, () => [...new Set(wordsOf(above))]),
              nearCues: [...nearCues(status, words, mention), ...nearCues(time, words, mention)],
            });
          },
        };
      }
    }
  }
}
