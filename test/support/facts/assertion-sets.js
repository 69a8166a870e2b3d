// Invented, model-labelled sentences, each with one entity in double brackets.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';

/** `set` is `development` or `held-out`. Every entity is taken for a problem. */
export function judgeSet(rulebook, set) {
  const lines = readFileSync(join(import.meta.dirname, `../../bench/assertions/${set}.tsv`), 'utf8')
    .trim()
    .split(/\r?\n/);
  const sentences = lines.map((line) => {
    const [wanted, marked] = line.split('\t');
    const { text, spans } = fromBrackets(marked.replaceAll('\\n', '\n'));
    const [{ assertion, cue }] = rulebook.applyRules(text, spans);
    return { marked, wanted, assertion, cue: cue && text.slice(...cue) };
  });
  const rightOf = (some) =>
    (100 * some.filter(({ wanted, assertion }) => wanted === assertion).length) / some.length;
  const classes = Object.entries(Object.groupBy(sentences, ({ wanted }) => wanted));
  return {
    sentences,
    accuracy: rightOf(sentences),
    recall: Object.fromEntries(classes.map(([name, own]) => [name, rightOf(own)])),
  };
}
