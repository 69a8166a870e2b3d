// Finds the problems that a drug is given for. Why it was stopped, held or avoided, and what it caused, are not among them.
import type { FieldKind, Rules } from '../../../contract/rules.ts';
import { Phrases, type Match } from '../phrases.ts';
import type { TypedSpan } from './typed-spans.ts';
import { GAPS, type OrderSentence } from './order-sentence.ts';

const MOST_WORDS_TO_A_PURPOSE = 8;
const CLAUSE_END =
  /(?:^| )(?:;|but|however|although|while|when|until|before|after|admit(?:ted)?|refer(?:red)?|evaluated?|tested|monitor(?:ed|ing)?|watch|return|call|seen|risk|negative|positive|significant|notable|concern(?:ing)?)(?: |$)/;
const ARTICLES =
  /^(?:(?:his|her|their|your|the|an?|any|presumed|suspected|possible|probable|history of) ?)*$/;

/** Words for stopping, reducing or avoiding a drug. */
const WITHDRAWS =
  /^(?:stop(?:s|ped|ping)?|discontinu\w+|dcd?|ceased?|h[eo]ld(?:s|ing)?|withh[eo]ld\w*|withdr[ae]wn?|suspend\w*|paused?|omit\w*|avoid\w*|contraindicated|off|wean\w*|reduced|reduction|decreas\w+|lowered|halved|switch\w*|chang\w+|replaced|declin\w+|refus\w+|defer\w*|intoleran\w+|tolerate|hesitant|reluctant|cannot|unable|not|no)$/;
const GIVES =
  /^(?:(?:re)?start\w*|beg[aiu]n|commenc\w+|initiat\w+|add(?:s|ed|ing)?|giv(?:e|en|ing)|gave|prescrib\w+|tak(?:e|es|en|ing)|took|us(?:e|es|ed|ing)|continu\w+|resum\w+|increas\w+|raised|receiv\w+|treated|placed|tried|prn)$/;
/** These give a cause, which is as often the cause of stopping. */
const CAUSES = /^(?:because|due|secondary|owing|given)$/;
/** What a drug is apt to cause, where "X on a drug" could be read either way. */
const HARM =
  /(?:^| )(?:rash|hives|bleed\w*|h(?:a?e)morrhage|h(?:a?e)matoma|bruising|angio\w*dema|myalgias?|cramps|cough|nausea|diarrh\w+|dizziness|drowsiness|sedation|hypotension|hypoglyc\w+|hyperkal\w+|effects?|reactions?|intolerance|toxicity|overdose|supratherapeutic)(?: |$)/;

type Side = 'before' | 'after';

export class Reasons {
  readonly #purposes: Phrases<Side>;

  constructor({ purposes }: Rules) {
    this.#purposes = new Phrases<Side>().add(purposes.before, 'before').add(purposes.after, 'after');
  }

  /** `carried` are the drugs of an order that has run on into this sentence. */
  *in(order: OrderSentence, carried: TypedSpan[] = []): Generator<[problem: TypedSpan, drugs: TypedSpan[]]> {
    const { words, drugs, problems } = order;
    if (problems.length === 0 || drugs.length + carried.length === 0) return;
    const marks = this.#purposes.in(words);
    let last: { problem: TypedSpan; drugs: TypedSpan[] } | undefined;
    for (const problem of problems) {
      const leading = marks.findLast(
        ({ end, meanings }) =>
          meanings.includes('before') && end <= problem.first && ARTICLES.test(order.gap(end, problem.first)),
      );
      const trailing = marks.find(
        ({ first, meanings }) => meanings.includes('after') && first === problem.end,
      );
      const isListed = last && GAPS.joins.test(order.gap(last.problem.end, problem.first));
      const found =
        (leading && drugsBefore(order, leading, carried)) ??
        drugsAfter(order, problem, trailing ?? (leading?.first === 0 ? leading : undefined)) ??
        (isListed ? last!.drugs : []);
      last = found.length > 0 ? { problem, drugs: found } : undefined;
      yield [problem, found];
    }
  }
}

const isNear = (gap: string): boolean =>
  gap.split(' ').length <= MOST_WORDS_TO_A_PURPOSE && !CLAUSE_END.test(gap);

const isGiven = ({ span: { status } }: TypedSpan): boolean =>
  status === undefined || status === 'active' || status === 'planned';

/** Whether the last verb among the words stops or reduces a drug. Undefined if there is no such verb, nor one of giving. */
function withdraws(given: string[]): boolean | undefined {
  const words = given
    .join(' ')
    .replace(/\bd \/ c\b/g, 'dc')
    .split(' ');
  const at = words.findLastIndex((word) => WITHDRAWS.test(word) || GIVES.test(word));
  if (at < 0) return undefined;
  return (
    WITHDRAWS.test(words[at]) ||
    words.slice(Math.max(0, at - 2), at).some((word) => /^(?:not|never|'t)$/.test(word))
  );
}

/** The words of its clause that stand before a drug, and before those listed with it. */
function leadOf(order: OrderSentence, drug: TypedSpan): string[] {
  const { first } = order.listedWith(drug, -1, false).at(-1)!;
  const words = order.words.slice(Math.max(0, first - MOST_WORDS_TO_A_PURPOSE), first);
  return words.slice(words.findLastIndex((word) => /^(?:[,;:]|but|and)$/.test(word)) + 1);
}

/** "Colchicine for gout". */
function drugsBefore(order: OrderSentence, cue: Match<Side>, carried: TypedSpan[]): TypedSpan[] | undefined {
  const { words, fields } = order;
  const drug = order.drugBefore(cue.first);
  const from = drug?.end ?? fields.findLast(({ first }) => first <= cue.first)?.first ?? 0;
  const between = order.gap(from, cue.first);
  if ((!drug && carried.length === 0) || !isNear(between)) return undefined;
  const since = withdraws(between.split(' '));
  const lead = drug ? leadOf(order, drug) : [];
  const isCause = CAUSES.test(words[cue.first]);
  // "Stopped taking it for depression" gives the purpose, and "stopped taking it because of nausea" does not.
  const isWithdrawn = isCause
    ? [...lead, ...between.split(' ')].some((word) => WITHDRAWS.test(word)) || since === true
    : (since ??
      (withdraws(lead) &&
        !/^(?:switch|chang|declin|refus)/.test(lead.findLast((word) => WITHDRAWS.test(word)) ?? '')));
  if (isWithdrawn) return [];
  return (drug ? sharingPurpose(order, drug, cue) : carried.slice(0, 1)).filter((own) =>
    isCause ? isGiven(own) || withdraws(lead) === false : own.span.status !== 'allergy' || since === false,
  );
}

/** In a list of what a patient takes, or of whole orders, each drug has a purpose of its own. */
function sharingPurpose(order: OrderSentence, drug: TypedSpan, cue: Match<Side>): TypedSpan[] {
  const { words, fields } = order;
  const listed = order.listedWith(drug, -1, false);
  const { first } = listed.at(-1)!;
  const hasBetween = (kind: FieldKind, from: number, to: number): boolean =>
    fields.some((field) => field.kind === kind && field.first >= from && field.first < to);
  const isOwn =
    words[drug.first - 1] === ',' ||
    (hasBetween('dosage', drug.end, cue.first) && !hasBetween('dosage', first, drug.first)) ||
    hasBetween('frequency', first, drug.first) ||
    words.slice(0, first).some((word) => /^(?:medications|meds|medicines)$/.test(word)) ||
    (listed.length > 2 &&
      words.slice(drug.end, cue.end).some((word) => /^(?:prn|p\.r\.n\.?|needed)$/.test(word)));
  return isOwn ? [drug] : listed;
}

/** "Gout, treated with colchicine", and "For gout, colchicine". */
function drugsAfter(
  order: OrderSentence,
  problem: TypedSpan,
  cue: Match<Side> | undefined,
): TypedSpan[] | undefined {
  const { words, drugs } = order;
  const drug = drugs.find(({ first }) => first >= problem.end);
  // An allergy's reaction is conditional.
  if (!cue || !drug || problem.span.assertion === 'conditional') return undefined;
  const between = order.gap(Math.max(cue.end, problem.end), drug.first);
  if (!isNear(between)) return undefined;
  const listed = order.listedWith(drug, 1, false);
  const cueWords = words.slice(cue.first, cue.end);
  if (cueWords.some((word) => /^(?:treated|managed|controlled|relieved|prophylaxis)$/.test(word)))
    return listed.filter(({ span }) => span.status !== 'allergy');

  const { end } = listed.at(-1)!;
  const after = order
    .gap(end, drugs.find(({ first }) => first >= end)?.first ?? words.length)
    .split(/ ?(?:[,;]|\band\b|\bbut\b)/)[0];
  const isHarm =
    cueWords.at(-1) === 'on' &&
    (HARM.test(words.slice(problem.first, problem.end).join(' ')) ||
      /develop|experienc/.test(order.gap(Math.max(0, problem.first - 3), problem.first)));
  const isBlamed = /(?:^| )(?:due|secondary|from|caused|induced|related|attributed|2\/2)(?: |$)/.test(
    between,
  );
  if (
    isHarm ||
    isBlamed ||
    withdraws(between.split(' ')) ||
    withdraws(after.split(' ').slice(0, MOST_WORDS_TO_A_PURPOSE))
  )
    return [];
  return listed.filter((own) => isGiven(own) || cueWords.includes('for'));
}
