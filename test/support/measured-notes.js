// Reads the values of a note whose tests are marked in braces, and whose other entities are marked as `{words|label}`.
import { valuesText } from '../../electron/contract/concepts/values.ts';
import { builtInRules } from '../../electron/engine/clinical/built-in-rules.ts';
import { Rulebook } from '../../electron/engine/clinical/rulebook.ts';
import { coreVocabulary } from '../../electron/engine/linking/vocabulary/core.ts';
import { openLinker } from '../../electron/engine/workflows/linking/open-linker.ts';
import { runSteps } from '../../electron/engine/workflows/pipeline/pipeline.ts';

export const rulebook = new Rulebook(builtInRules);

export function fromBraces(marked) {
  const spans = [];
  let removed = 0;
  const text = marked.replace(/\{([^{}|]+)(?:\|(\w+))?\}/g, (whole, words, label = 'test', at) => {
    spans.push({ start: at - removed, end: at - removed + words.length, label });
    removed += whole.length - words.length;
    return words;
  });
  return { text, spans };
}

export function measuredSpans(note) {
  const linker = openLinker(null, { vocabularies: [coreVocabulary()], learn: [] });
  return runSteps(rulebook, typeof note === 'string' ? fromBraces(note) : note, { linker }).spans;
}

/** Each entity's values, or a dash, parted by bars. */
export const valuesIn = (marked) =>
  measuredSpans(marked)
    .map(({ values }) => valuesText(values) || '-')
    .join(' | ');
