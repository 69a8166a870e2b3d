// A filter's conditions as SQL. Only those that are set are written, so that an index can serve them.
import { SURE_SCORE } from '../../../contract/concepts/links.ts';
import type { EntityOrder } from '../../../contract/entities.ts';
import { NOTE_HAS_DOUBTS, SPAN_IS_DOUBTFUL } from '../scans/doubtful-words.ts';
import {
  comparisonsIn,
  compileFilter,
  type Column,
  type Comparison,
  type Condition,
  type SpanFilter,
} from './filter.ts';

export interface Sql {
  sql: string;
  values: Record<string, unknown>;
}

const EXPRESSIONS: Partial<Record<Column, string>> = {
  isDrug: 'is_drug',
  concept: 'concept_keys',
  unsettled: `(linked_by IS NULL AND coalesce(concepts ->> '$[0][3]', 0) < ${SURE_SCORE})`,
  doubtful: SPAN_IS_DOUBTFUL,
  inDoubtfulNote: NOTE_HAS_DOUBTS,
  // People's annotations have no confidence, and pass any threshold.
  confidence: 'coalesce(confidence, 1)',
  day: "CAST(replace(date, '-', '') AS INTEGER)",
};

export const columnSql = (column: Column): string => EXPRESSIONS[column] ?? column;

/** The confidence by which a person's span is sorted. */
export const UNSCORED = -1;

export const SORT_VALUES: Record<EntityOrder, string> = {
  position: '0',
  text: 'mention',
  label: 'label',
  confidence: `coalesce(confidence, ${UNSCORED})`,
  assertion: "coalesce(assertion, '')",
  status: "coalesce(status, '')",
};

function comparisonSql(comparison: Comparison, bind: (value: unknown) => string): string {
  const column = columnSql(comparison.column);
  const { operator, operand } = comparison;
  if (operator === 'atLeast') return `${column} >= ${bind(operand)}`;
  if (operator === 'atMost') return `${column} <= ${bind(operand)}`;
  if (operator === 'words') return `has_words(${column}, ${bind(JSON.stringify(operand))})`;
  if (operator === 'hasOneOf') return `has_line(${column}, ${bind(JSON.stringify(operand))})`;
  if (operator === 'hasValue')
    return `${column} IS NOT NULL AND has_value(${column}, concept_keys, ${bind(JSON.stringify(operand))})`;
  const collation = 'ignoreCase' in comparison ? ' COLLATE NOCASE' : '';
  if (operator === 'oneOf' && operand.length === 1) return `${column}${collation} = ${bind(operand[0])}`;
  const list = `(SELECT value FROM json_each(${bind(JSON.stringify(operand))}))`;
  return operator === 'oneOf'
    ? `${column}${collation} IN ${list}`
    : `coalesce(${column}, '')${collation} NOT IN ${list}`;
}

/** The values' names begin with `prefix`, so that one statement can hold conditions on both spans and notes. */
export function toSql(conditions: Condition[], prefix: 'span' | 'note'): Sql {
  const values: Sql['values'] = {};
  const bind = (value: unknown): string => {
    const name = `${prefix}${Object.keys(values).length}`;
    values[name] = value;
    return `@${name}`;
  };
  const terms = conditions.map((condition) =>
    comparisonsIn(condition).map((own) => comparisonSql(own, bind)),
  );
  return { sql: terms.map((choices) => `(${choices.join(' OR ')})`).join(' AND ') || '1', values };
}

export const noteCondition = (filter: SpanFilter): Sql => toSql(compileFilter(filter).notes, 'note');

export function spanCondition(layerId: number, filter: SpanFilter): Sql {
  const { sql, values } = toSql(compileFilter(filter).spans, 'span');
  return { sql: `layer_id = @layerId AND ${sql}`, values: { layerId, ...values } };
}
