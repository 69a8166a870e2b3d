// Matches read with SQL, which is the quicker way for a few notes and can answer any filter.
import type { EntityCounts } from '../../../contract/entities.ts';
import { BLOCK_SIZE } from '../blocks.ts';
import type { Workspace } from '../workspace.ts';
import { columnSql, SORT_VALUES, toSql } from './filter-sql.ts';
import type { CompiledFilter, KindColumn, Value } from './filter.ts';
import type { ConceptCount, Hit, Matches, MentionCounts, Sorting } from './matches.ts';

export class RowMatches implements Matches {
  readonly #notes: number;
  readonly #select: <Row>(columns: string, rest: string, more?: object) => Row[];

  /** The notes lie in one block. */
  constructor(workspace: Workspace, layerId: number, filter: CompiledFilter, documentIds: number[]) {
    this.#notes = documentIds.length;
    const spans = toSql(filter.spans, 'span');
    const notes = toSql(filter.notes, 'note');
    const where = `layer_id = @layerId AND ${spans.sql} AND document_id IN (
      SELECT id FROM documents WHERE id IN (SELECT value FROM json_each(@ids)) AND ${notes.sql})`;
    const values = { ...spans.values, ...notes.values, layerId, ids: JSON.stringify(documentIds) };
    this.#select = <Row>(columns: string, rest: string, more?: object) =>
      workspace.sql<Row>(`SELECT ${columns} FROM spans WHERE ${where} ${rest}`).all({ ...values, ...more });
  }

  bySlot(): Int32Array {
    const counts = new Int32Array(BLOCK_SIZE);
    const rows = this.#select<{ id: number; count: number }>(
      'document_id AS id, count(*) AS count',
      'GROUP BY 1',
    );
    for (const { id, count } of rows) counts[id % BLOCK_SIZE] = count;
    return counts;
  }

  byLabel(): EntityCounts['labels'] {
    return this.#select('label, count(*) AS count', 'GROUP BY 1');
  }

  byMention(): MentionCounts {
    const mentions = this.#select<MentionCounts['mentions'][number]>(
      'mention AS text, label, count(*) AS count',
      'GROUP BY 1, 2',
    );
    return { mentions, reads: Math.min(this.#notes, mentions.length) };
  }

  notesWith(mention: string): number[] {
    const rows = this.#select<{ id: number }>('DISTINCT document_id AS id', 'AND mention = @mention', {
      mention,
    });
    return rows.map(({ id }) => id);
  }

  byConcept(mostIds: number): ConceptCount[] {
    const counts = new Map<string, ConceptCount & { last?: number }>();
    const rows = this.#select<{ keys: string; id: number }>(
      'concept_keys AS keys, document_id AS id',
      'AND concept_keys IS NOT NULL ORDER BY document_id',
    );
    for (const { keys, id } of rows)
      for (const key of keys.split('\n')) {
        const own = counts.getOrInsert(key, { key, mentions: 0, notes: 0, documentIds: [] });
        own.mentions++;
        if (id !== own.last && ++own.notes <= mostIds) own.documentIds.push(id);
        own.last = id;
      }
    return [...counts.values()];
  }

  firstHits({ order, descending, limit }: Sorting): Hit[] {
    const keys = order === 'position' ? ['document_id'] : ['value', 'document_id'];
    const orderBy = keys.map((key) => `${key} ${descending ? 'DESC' : 'ASC'}`).join(', ');
    const columns = `${SORT_VALUES[order]} AS value, document_id AS documentId`;
    return this.#select(columns, `ORDER BY ${orderBy} LIMIT @limit`, { limit });
  }

  valuesOf(column: KindColumn): Value[] {
    return this.#select<{ value: Value }>(`DISTINCT ${columnSql(column)} AS value`, '').map(
      ({ value }) => value,
    );
  }

  byHeading(): { heading: string; count: number }[] {
    return this.#select('heading, count(*) AS count', "AND heading != '' GROUP BY 1");
  }
}
