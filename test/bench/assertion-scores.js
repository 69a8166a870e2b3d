// Scores assertion on the problems of the model-labelled public notes, given their spans.
import { publicNotes, SHIPPABLE_SETS } from '../../build/starter/labelled-notes.ts';
import { assertions, splits } from '../../electron/contract/records.ts';
import { segment } from '../../electron/engine/text/segment.ts';

const bare = ({ start, end, label, isDrug }) => ({ start, end, label, isDrug });
const isProblem = ({ label }) => label === 'problem';

function inNote(rulebook, { text, spans }) {
  return rulebook.applyRules(text, spans.map(bare)).filter(isProblem);
}

function inSentence(rulebook, { text, spans }) {
  const sentences = [...segment(text)].map((tokens) => [tokens[0].start, tokens.at(-1).end]);
  return spans.filter(isProblem).map(({ start, end, label }) => {
    const [from, to] = sentences.find(([, to]) => to > start);
    return rulebook.applyRules(text.slice(from, Math.max(to, end)), [
      { start: start - from, end: end - from, label },
    ])[0];
  });
}

function scoreOf(pairs, name) {
  const count = (test) => pairs.filter(test).length;
  const [given, found] = [count(([wanted]) => wanted === name), count(([, own]) => own === name)];
  const right = count(([wanted, own]) => wanted === name && own === name);
  const share = (part, whole) => (whole > 0 ? ((100 * part) / whole).toFixed(1) : 'none');
  return `F1 ${share(2 * right, given + found)}, precision ${share(right, found)}, recall ${share(right, given)}, of ${given}`;
}

/** The lines of a report. Negation F1 is that of `absent`. */
export function* assertionScores(rulebook, data, split) {
  if (!splits.includes(split)) throw new Error(`The split must be one of ${splits.join(', ')}.`);
  const notes = [...SHIPPABLE_SETS, 'mtsamples']
    .flatMap((set) => publicNotes(data, set))
    .filter((note) => note.split === split);
  const wanted = notes.flatMap(({ spans }) => spans.filter(isProblem));
  const ways = { 'whole notes': inNote, 'each problem alone in its sentence': inSentence };
  for (const [way, judge] of Object.entries(ways)) {
    const pairs = notes
      .flatMap((note) => judge(rulebook, note))
      .map(({ assertion }, at) => [wanted[at].assertion, assertion]);
    const accuracy = (100 * pairs.filter(([a, b]) => a === b).length) / pairs.length;
    yield `Assertion in ${notes.length} ${split} notes, ${way}: ${accuracy.toFixed(1)}% right, of ${pairs.length}`;
    for (const name of assertions) yield `  ${name}: ${scoreOf(pairs, name)}`;
    // The labels give "no family history of gout" to someone else, and the rules call it absent.
    const patients = pairs.filter(([own]) => own !== 'associated_with_someone_else');
    yield `  negation, without other people's problems: ${scoreOf(patients, 'absent')}`;
  }
}
