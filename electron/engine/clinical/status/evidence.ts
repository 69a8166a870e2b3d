// What a note says of each mention's status and time: what the cues decide, and the features for the rest.
import type { Span, Status } from '../../../contract/records.ts';
import type { Rules, StatusGroup, TimeGroup } from '../../../contract/rules.ts';
import type { KindOf } from '../entry-fields.ts';
import { wordsOf } from '../phrases.ts';
import type { SentenceSpans } from '../sentence-spans.ts';
import { CueReader, decidedBy, groupsOf, headingCues, type Decided, type CueMatch } from './cue-reader.ts';
import { cuedStatus, remarkCues, usedStopCues } from './cued-status.ts';
import { SentenceFeatures } from './features.ts';
import { leadsInSentence, leadsOfItems } from './layout.ts';
import { mentionsIn, type Mention } from './mentions.ts';
import { changesOfDrug } from './orders.ts';
import { hintsAtPast } from './word-classes.ts';

export type Asserted = Pick<Span, 'assertion' | 'cue' | 'section' | 'heading'>;

export interface Evidence {
  mention: Mention;
  status?: Decided<Status>;
  historical?: Decided<boolean>;
  /** Whether its sentence or its section speaks of the past at all. */
  mayBePast: boolean;
  features: () => number[];
}

const PAST_HEADING = /\b(?:past|prior|previous)\b/i;
const PAST_SECTION = /history$|^birth/i;

type Group = StatusGroup | TimeGroup;

function nearCues(marks: CueMatch<Group>[], words: string[], { first, outerEnd }: Mention): string[] {
  const valueOf = (mark: CueMatch<Group> | undefined, side: Group['side']): string | undefined => {
    const group = mark && groupsOf(mark).find((own) => own.side === side);
    return group && String('status' in group ? group.status : group.historical);
  };
  const earlier = marks.filter(({ end }) => end <= first);
  const before = earlier.findLast((mark) => valueOf(mark, 'before'));
  const scopeEnd = before && before !== earlier.at(-1) ? words[earlier.at(-1)!.first] : '';
  const after = marks.find((mark) => mark.first >= outerEnd);
  return [`${valueOf(before, 'before')} ${scopeEnd}`, `${valueOf(after, 'after')}`];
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

  /** In order of position. */
  *in(text: string, sentences: SentenceSpans[], assertedOf: (span: Span) => Asserted): Generator<Evidence> {
    const bySentence = sentences.map((sentence) => mentionsIn(sentence, this.#kindOf));
    const all = bySentence.flat();
    const itemLeads = leadsOfItems(text, new Set(all.map(({ span }) => span.start)));
    const remarks = remarkCues(this.#status, text, all);
    const statusAbove = headingCues(this.#status);
    const timeAbove = headingCues(this.#time);
    const wordsAbove = new Map<string, string[]>();

    for (const [at, sentence] of sentences.entries()) {
      const { words } = sentence;
      const mentions = bySentence[at];
      const hasIntervention = mentions.some(({ kind }) => kind !== 'problem');
      const status = hasIntervention ? this.#status.read(words, mentions) : { marks: [], falseCues: [] };
      const time = this.#time.read(words, mentions);
      const statusCues = hasIntervention ? this.#status.decide(words, mentions, status) : [];
      const timeCues = this.#time.decide(words, mentions, time);
      const changes = changesOfDrug(
        words,
        mentions,
        statusCues.map((cue) => cue?.group.status),
      );
      const leads = leadsInSentence(text, sentence, mentions, itemLeads);
      const spent = usedStopCues(status.marks, statusCues);
      const hasHint = words.some(
        (word, place) =>
          hintsAtPast(word) && !time.falseCues.some(({ first, end }) => first <= place && place < end),
      );
      const views = new Map<number, SentenceFeatures>();

      for (const [index, mention] of mentions.entries()) {
        const asserted = assertedOf(mention.span);
        const { assertion, section = '', heading = '' } = asserted;
        const above = { lead: leads[index], heading, section };
        const timeCue = this.#time.highest(timeCues[index], timeAbove(above, mention));
        const cue = this.#status.highest(
          statusCues[index],
          statusAbove(above, mention),
          remarks.get(mention),
        );
        const features = (): number[] => {
          // What stopped one drug must not sway the classifier about its neighbour.
          const unseen = statusCues[index] ? [] : spent;
          const view = views.getOrInsertComputed(
            unseen.length,
            () => new SentenceFeatures(words, mentions, [...status.falseCues, ...time.falseCues, ...unseen]),
          );
          const seen = status.marks.filter((mark) => !unseen.includes(mark));
          return view.of(index, {
            assertion,
            section,
            above: wordsAbove.getOrInsertComputed(`${above.lead} ${heading}`, (own) => [
              ...new Set(wordsOf(own)),
            ]),
            nearCues: [...nearCues(seen, words, mention), ...nearCues(time.marks, words, mention)],
          });
        };
        yield {
          mention,
          status:
            mention.kind === 'problem'
              ? undefined
              : cuedStatus(text, sentence, mention, asserted, { cue, change: changes.get(index) }),
          historical: timeCue && decidedBy(text, sentence, timeCue, timeCue.group.historical),
          mayBePast: hasHint || PAST_SECTION.test(section) || PAST_HEADING.test(`${above.lead} ${heading}`),
          features,
        };
      }
    }
  }
}
