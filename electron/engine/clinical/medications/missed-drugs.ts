// Finds likely drug names that the model did not mark, so that their doses are not given to a neighbouring drug.
import type { SentenceSpans } from '../sentence-spans.ts';
import { wordMaskOf, type TypedSpan } from './typed-spans.ts';
import type { NamedDrug } from './other-names.ts';
import { FORMS, hasOrdinaryEnding, isListed, ORDER_VERBS } from './words.ts';

const DETERMINER = /^(?:the|an?|his|her|their|your|some|home|also|then|new|oral|topical|iv|po)$/;
/** What can separate two items of a list. */
const SEPARATORS = /^(?:and|or|plus|x|[^\p{L}()]+)$/u;
/** What can stand between a name and its first field, besides a form or a verb of ordering. */
const LINKS =
  /^(?:[-–:(|®™]|[\d/]+|running|sliding|scale|back|should|was|is|were|has|had|been|being|around|about|will|be|also|then|now|at|to|of|up|down|from|an?|dosage|total)$/;
const NO_NAME_FOLLOWS = /^(?:in|into|at|during|via|per|through|over|under|prn|p\.r\.n\.?|needed)$/;
/** After these, "for" introduces a drug and not its purpose. */
const ORDER = /^(?:prescriptions?|scripts?|rx|orders?|refills?|provided|wrote|written|sent)$/;
const UNIT = /^(?:mg|mcg|g|ml|meq|iu|units?|tabs?|tablets?|puffs?)$/;
const MOST_LINKS = 9;

/** `interventions` are the tests and the other treatments, which can have a dose or a schedule of their own too. */
export function missedDrugs(
  { words, tokens }: SentenceSpans,
  startsLine: boolean[],
  {
    drugs,
    fields,
    interventions,
    problems,
  }: Record<'drugs' | 'fields' | 'interventions' | 'problems', TypedSpan[]>,
): NamedDrug[] {
  if (fields.length + drugs.length === 0) return [];
  const isInDrug = wordMaskOf(words.length, drugs);
  const isInField = wordMaskOf(words.length, fields);
  const isInIntervention = wordMaskOf(words.length, interventions);
  const isInProblem = wordMaskOf(words.length, problems);
  const hasSmallLetters = tokens.some(({ text }) => /\p{Ll}/u.test(text));
  const firstWord = words.findIndex((word) => /\p{L}/u.test(word));
  const fieldAt = (at: number): TypedSpan | undefined => fields.find(({ first }) => first === at);
  const hasCapital = (at: number): boolean =>
    hasSmallLetters &&
    /^\p{Lu}/u.test(tokens[at].text) &&
    ((at > firstWord && words[at - 1] !== ':') || fieldAt(at + 1)?.kind === 'dosage');
  const isUnknown = (at: number): boolean =>
    /^(?:\p{L}[\p{L}\d]+|k)$/u.test(words[at] ?? '') &&
    !/^q\d/.test(words[at]) &&
    !isInDrug[at] &&
    !isInField[at] &&
    !isListed(words[at]) &&
    (!hasOrdinaryEnding(words[at]) || isInIntervention[at] || (hasCapital(at) && !words[at].endsWith('ly')));

  const describes = (at: number): boolean =>
    !isInField[at] &&
    !isInDrug[at] &&
    (DETERMINER.test(words[at]) ||
      (hasOrdinaryEnding(words[at]) && !isListed(words[at]) && !ORDER.test(words[at])));

  function fieldAfter(end: number): TypedSpan | undefined {
    let at = words[end] === ',' && fieldAt(end + 1)?.kind === 'dosage' ? end + 1 : end;
    for (
      const most = at + MOST_LINKS;
      at < most && at < words.length && !isInDrug[at] && !fieldAt(at);
      at++
    ) {
      const close = words[at] === '(' ? words.indexOf(')', at) : -1;
      const isSecondName =
        close > at && close - at < MOST_LINKS && isUnknown(at + 1) && !isInField[close - 1];
      if (isSecondName)
        at = words[close + 1] === ',' && fieldAt(close + 2)?.kind === 'dosage' ? close + 1 : close;
      else if (!LINKS.test(words[at]) && !FORMS.has(words[at]) && !ORDER_VERBS.has(words[at])) break;
    }
    const field = fieldAt(at);
    // In "PLAN: 40 mg of furosemide" the dose is for the name that follows it.
    const leadsOn =
      field &&
      (isInDrug[field.end]
        ? field.kind === 'route' || at > end
        : words[field.end] === 'of' && at > end && !isInField[field.end + 1]);
    return leadsOn ? undefined : field;
  }

  /** "2 mg of midazolam", and "and 2 mg midazolam". */
  function followsItsDose(first: number, before: number, end: number): boolean {
    const isOf = words[before] === 'of' && !isInField[before];
    const dose = fields.find(({ kind, end: own }) => kind === 'dosage' && own === before + (isOf ? 0 : 1));
    let next = end;
    while (words[next] === '-' || words[next] === "'s" || isInField[next]) next++;
    if (!dose || isInDrug[next]) return false;
    const lead = words[dose.first - 1] ?? 'and';
    return (
      isOf ||
      ORDER_VERBS.has(lead) ||
      /^(?:and|plus|then|with)$/.test(lead) ||
      (lead === ',' && hasCapital(first))
    );
  }

  /** With a dose, at the start of a line, unless the last line broke off in the middle of a phrase or a name. */
  function startsAnItem(first: number, end: number): boolean {
    if (!startsLine[first] || isInDrug[first - 1] || isInDrug[end]) return false;
    const last = words[first - 1];
    const hasEnded = isInField[first - 1] || !isListed(last) || FORMS.has(last) || last.endsWith('ly');
    return hasEnded && fieldAfter(end)?.kind === 'dosage';
  }

  function isName(first: number, end: number): boolean {
    let before = first - 1;
    while (before >= 0 && describes(before)) before--;
    const word = words[before] ?? '.';
    if (startsAnItem(first, end)) return true;
    // The rest of a marked name, or what describes it: "metoprolol succinate", "viscous lidocaine".
    if (isInDrug[first - 1] || isInDrug[end] || (isInDrug[before - 1] && /^[-([]$/.test(word))) return false;
    if (followsItsDose(first, before, end)) return true;
    const field = fieldAfter(end);
    if (!field) {
      // An item whose dose was missed too, or that has only a purpose.
      const isItem = /^(?:,|;|and|plus)$/.test(word) && !isInProblem[first];
      return (
        isItem && (words[end] === 'for' || (/^\d/.test(words[end] ?? '') && UNIT.test(words[end + 1] ?? '')))
      );
    }
    const isDosed = field.kind === 'dosage';
    if (word === 'for')
      return isDosed && words.slice(Math.max(0, before - 2), before).some((own) => ORDER.test(own));
    if (NO_NAME_FOLLOWS.test(word)) return false;
    // After a dose, a form that is not listed must not pass for a name: "90 mcg metered aerosol, inhale 2 puffs".
    if (isInField[before])
      return (
        (field.first === end || words[end] === '(') &&
        (isDosed || hasCapital(first)) &&
        !FORMS.has(words[end - 1])
      );
    if (word === 'of' && /^dos(?:e|age)$/.test(words[before - 1] ?? '')) return isDosed;
    if (SEPARATORS.test(word) || ORDER_VERBS.has(word)) return true;
    return isDosed && (field.first === end || word === 'to' || (hasCapital(first) && word !== 'with'));
  }

  /** Past the rest of "Humate-P", "Ringer's lactate", "prazosin HCl" and "milk of magnesia". */
  function endOfName(first: number): number {
    const isFree = (at: number): boolean => at < words.length && !isInField[at] && !isInDrug[at];
    let end = first + 1;
    while (isFree(end) && !startsLine[end]) {
      const isJoint = /^[-/]$/.test(words[end]) && tokens[end].end === tokens[end + 1]?.start;
      const isSuffix = FORMS.has(words[end]) || (/^\p{Lu}{1,2}$/u.test(tokens[end].text) && hasSmallLetters);
      if (isUnknown(end) || isSuffix) end++;
      else if ((isJoint && isFree(end + 1)) || (/^(?:of|'s)$/.test(words[end]) && isUnknown(end + 1)))
        end += 2;
      else break;
    }
    return end;
  }

  const missed: NamedDrug[] = [];
  for (let first = 0; first < words.length; first++) {
    if (!isUnknown(first)) continue;
    const end = endOfName(first);
    if (isName(first, end)) {
      const name = words.slice(first, end).join(' ');
      const same = drugs.find((drug) => words.slice(drug.first, drug.end).join(' ') === name);
      const span = same?.span ?? { start: tokens[first].start, end: tokens[end - 1].end, label: '' };
      missed.push({ span, first, end, kind: 'drug', otherNames: [] });
    }
    first = end - 1;
  }
  return missed;
}
