// A filter's conditions as tests of what a block index holds.
import { phraseOf, type Phrase } from '../../text/word-search.ts';
import {
  comparisonsIn,
  isAbout,
  kindColumns,
  lowerAscii,
  type Column,
  type Comparison,
  type CompiledFilter,
  type Value,
} from '../queries/filter.ts';
import { ValueTest } from './value-index.ts';

export interface ColumnTest {
  column: Column;
  passes(value: Value): boolean;
}

export interface IndexFilter {
  /** A kind, or a note, must pass one test of each list. */
  kinds: ColumnTest[][];
  notes: ColumnTest[][];
  mention?: Phrase[];
  /** A span with one of these passes `mention` too. */
  orConcepts?: ReadonlySet<string>;
  heading?: Phrase[];
  concepts?: ReadonlySet<string>;
  measured?: ValueTest;
  minConfidence?: number;
}

function testOf(comparison: Comparison): ColumnTest {
  const { column, operator, operand } = comparison;
  if (operator === 'atLeast') return { column, passes: (value) => value !== null && +value >= operand };
  if (operator === 'atMost') return { column, passes: (value) => value !== null && +value <= operand };
  if (operator === 'hasValue') throw new Error('Values are tested by their own index.');
  const spelled = (value: Value): Value =>
    'ignoreCase' in comparison && typeof value === 'string' ? lowerAscii(value) : value;
  const listed = new Set([operand].flat().map(spelled));
  return {
    column,
    passes: (value) =>
      operator === 'oneOf' ? listed.has(spelled(value)) : !listed.has(spelled(value ?? '')),
  };
}

/** Undefined if the index cannot test some condition. The rows are then read, so a new filter works before it is quick. */
export function indexFilterOf({ spans, notes }: CompiledFilter): IndexFilter | undefined {
  const filter: IndexFilter = { kinds: [], notes: [] };
  for (const condition of [...spans, ...notes]) {
    const comparisons = comparisonsIn(condition);
    const [{ column, operator, operand }] = comparisons;
    if (comparisons.some((own) => own.operator === 'words')) {
      const isIndexed = column === 'mention' || column === 'heading';
      const [, other, third] = comparisons;
      if (operator !== 'words' || !isIndexed || third || filter[column]) return undefined;
      if (column === 'mention' && other?.operator === 'hasOneOf') filter.orConcepts = new Set(other.operand);
      else if (other) return undefined;
      filter[column] = operand.map(phraseOf);
    } else if (operator === 'hasOneOf' && comparisons.length === 1 && !filter.concepts)
      filter.concepts = new Set(operand);
    else if (operator === 'hasValue' && comparisons.length === 1 && !filter.measured)
      filter.measured = new ValueTest(operand);
    else if (isAbout(condition, kindColumns)) filter.kinds.push(comparisons.map(testOf));
    else if (isAbout(condition, ['type', 'day'])) filter.notes.push(comparisons.map(testOf));
    else if (column === 'confidence' && operator === 'atLeast' && comparisons.length === 1)
      filter.minConfidence = Math.max(operand, filter.minConfidence ?? 0);
    else return undefined;
  }
  return filter;
}
