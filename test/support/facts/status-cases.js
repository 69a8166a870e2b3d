// Cases in the markup of the invented notes, such as "Stop {naproxen|d.stopped}".
import { markedUpNote } from '../../../build/starter/labelled-notes.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { Rulebook } from '../../../electron/engine/clinical/rulebook.ts';

const builtIn = new Rulebook(builtInRules);
const lines = (text, spans, field) =>
  spans.map((span) => `${text.slice(span.start, span.end)}: ${span[field]}`);

export function expected(marked, field) {
  const { text, spans } = markedUpNote('case', marked);
  return lines(text, spans, field);
}

export function answered(marked, field, rulebook = builtIn) {
  const { text, spans } = markedUpNote('case', marked);
  const bare = spans.map(({ start, end, label, isDrug }) => ({ start, end, label, isDrug }));
  return lines(text, rulebook.applyRules(text, bare), field);
}
