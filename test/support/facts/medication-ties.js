// Invented, model-labelled passages to develop the ties on. A drug's mark has a number, and a field's those of its drugs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';

export function inventedTies() {
  const lines = readFileSync(join(import.meta.dirname, '../../bench/medication-ties.txt'), 'utf8')
    .trim()
    .split(/\r?\n/);
  return lines.map((line) => {
    const { text, spans: marks } = fromBrackets(line.replaceAll('\\n', '\n'));
    const spans = marks.map((mark) => ({ ...mark, label: mark.label.split(':')[0] }));
    const numbers = marks.map(({ label }) => label.split(':')[1].split(','));
    const drugWith = (number) => spans.find(({ label }, at) => label === 'drug' && numbers[at][0] === number);
    return {
      text,
      spans,
      ties: spans.flatMap((span, at) =>
        span.label === 'drug' ? [] : numbers[at].map((number) => [span, drugWith(number)]),
      ),
    };
  });
}
