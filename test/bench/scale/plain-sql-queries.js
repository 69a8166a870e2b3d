// Answers a page or a count from the tables of `plain-sql-schema.js`. SQLite's planner cannot know how common a word is,
// so each query first finds that from the totals, and then starts from its smallest set or reads in order and stops early.
import { toSql } from '../../../electron/engine/store/queries/filter-sql.ts';
import { compileFilter, isAbout } from '../../../electron/engine/store/queries/filter.ts';

/** As the product, it counts the most frequent mentions among no more entities than this. */
const SAMPLE = 1_000_000;
/** The most frequent mentions are sought among so many totals, which is near enough for this comparison. */
const LARGEST_TOTALS = 2000;
const ENTITIES_IN_A_NOTE = 50;

function matchOf(database, texts) {
  const inside = database.prepare('SELECT term FROM vocabulary WHERE term GLOB ?').pluck();
  const terms = texts.flatMap((text) => {
    if (text.startsWith('*')) return inside.all(text).map((word) => `"${word}"`);
    return text.endsWith('*') ? `"${text.slice(0, -1)}"*` : `"${text}"`;
  });
  return JSON.stringify(terms);
}

/** Fills temporary tables with the kinds, mentions and notes that pass, and gives the ways to read their entities. */
function prepare(database, filter) {
  const number = (sql) => database.prepare(sql).pluck().get();
  const fill = (table, select, values = {}) => {
    database.exec(`CREATE TEMP TABLE IF NOT EXISTS ${table} (id INTEGER PRIMARY KEY); DELETE FROM ${table}`);
    return database.prepare(`INSERT OR IGNORE INTO ${table} ${select}`).run(values).changes;
  };
  const ofKinds = compileFilter(filter).spans.filter((own) => !isAbout(own, ['mention', 'confidence']));
  const kinds = toSql(ofKinds, 'span');
  fill('k', `SELECT id FROM kinds WHERE ${kinds.sql}`, kinds.values);
  const all = number('SELECT sum(count) FROM kinds');
  const tests = [
    `confidence >= ${filter.minConfidence ?? 0}`,
    ...(ofKinds.length > 0 ? ['+e.kind IN k'] : []),
  ];
  const size = number('SELECT total(count) FROM kinds WHERE id IN k');
  const starts = [{ size, from: 'k CROSS JOIN entities e INDEXED BY by_kind ON e.kind = k.id' }];
  let expected = size;

  if (filter.text) {
    const terms = matchOf(database, [filter.text].flat());
    fill('m', 'SELECT words.rowid FROM json_each(@terms) CROSS JOIN words WHERE words MATCH value', {
      terms,
    });
    expected = number('SELECT total(count) FROM m CROSS JOIN totals ON mention = m.id WHERE +kind IN k');
    tests.push('+e.mention IN m');
    starts.unshift({
      size: expected,
      from: 'm CROSS JOIN entities e INDEXED BY by_mention ON e.mention = m.id',
    });
  }
  const ofNotes = [
    filter.types && `type COLLATE NOCASE IN ('${filter.types.join("', '")}')`,
    filter.from && `date BETWEEN '${filter.from}' AND '${filter.to}'`,
    filter.patient && `patient = '${filter.patient}'`,
  ].filter(Boolean);
  if (ofNotes.length > 0) {
    const inNotes = fill('n', `SELECT id FROM notes WHERE ${ofNotes.join(' AND ')}`) * ENTITIES_IN_A_NOTE;
    expected *= inNotes / all;
    tests.push('+e.document_id IN n');
    starts.push({ size: inNotes, from: 'n CROSS JOIN entities e ON e.document_id = n.id', isInOrder: true });
  }
  const [smallest] = starts.toSorted((a, b) => a.size - b.size);
  const hasTotals = ofNotes.length === 0 && !filter.minConfidence;
  return { all, expected, smallest, where: tests.join(' AND '), hasTotals };
}

const IN_ORDER = {
  position: 'entities e',
  text: 'mentions t CROSS JOIN entities e INDEXED BY by_mention ON e.mention = t.id',
  confidence: 'entities e INDEXED BY by_confidence',
};
const SORT_KEYS = { position: '', text: 't.text,', confidence: 'confidence,' };

/** The places of a page's entities. Reading their rows and notes would cost what it costs the product. */
export function plainPage(database, { filter, order = 'position', descending, offset = 0 }) {
  const { all, expected, smallest, where } = prepare(database, filter);
  if (expected === 0) return [];
  const limit = offset + 101;
  const direction = descending ? 'DESC' : 'ASC';
  const select = (from, condition, keys) =>
    database
      .prepare(`SELECT document_id, start FROM ${from} WHERE ${condition} ORDER BY ${keys} LIMIT ${limit}`)
      .all();
  const byPosition = `document_id ${direction}, start ${direction}`;
  const gathers = smallest.size < (limit * all) / expected;
  const inPosition = smallest.isInOrder ? byPosition.replace('document_id', 'n.id') : byPosition;

  if (order === 'label' || order === 'assertion') {
    const found = [];
    const passing = filter.text
      ? 'SELECT kind FROM m CROSS JOIN totals ON mention = m.id'
      : 'SELECT id FROM k';
    const values = `SELECT DISTINCT ${order} FROM kinds WHERE id IN k AND id IN (${passing}) ORDER BY 1`;
    for (const value of database.prepare(values).pluck().all()) {
      if (found.length >= limit) break;
      const condition = `${where} AND +e.kind IN (SELECT id FROM kinds WHERE ${order} = '${value}')`;
      found.push(...select(smallest.isInOrder ? smallest.from : IN_ORDER.position, condition, inPosition));
    }
    return found.slice(0, limit);
  }
  if (order === 'position' && smallest.isInOrder) return select(smallest.from, where, inPosition);
  const gathered = smallest.from + (order === 'text' ? ' CROSS JOIN mentions t ON t.id = e.mention' : '');
  return select(gathers ? gathered : IN_ORDER[order], where, `${SORT_KEYS[order]} ${byPosition}`);
}

export function plainCounts(database, { filter }) {
  const { expected, smallest, where, hasTotals } = prepare(database, filter);
  let byKind = `SELECT e.kind, count(*) AS count FROM ${smallest.from} WHERE ${where} GROUP BY 1`;
  if (hasTotals && filter.text)
    byKind = 'SELECT kind, count FROM m CROSS JOIN totals ON mention = m.id WHERE +kind IN k';
  else if (hasTotals) byKind = 'SELECT id AS kind, count FROM kinds WHERE id IN k';
  const labels = database
    .prepare(
      `SELECT label, sum(c.count) AS count FROM (${byKind}) c CROSS JOIN kinds ON kinds.id = kind GROUP BY 1`,
    )
    .all();
  let byMention = `SELECT e.mention, 1 AS count FROM ${smallest.from} WHERE ${where} LIMIT ${SAMPLE}`;
  if (hasTotals && filter.text) byMention = byKind.replace('kind, count', 'mention, count');
  else if (hasTotals && expected > 0)
    byMention = `SELECT mention, count FROM totals WHERE +kind IN k ORDER BY count DESC LIMIT ${LARGEST_TOTALS}`;
  database
    .prepare(`SELECT mention, sum(count) FROM (${byMention}) GROUP BY 1 ORDER BY 2 DESC LIMIT 15`)
    .all();
  return labels.reduce((sum, { count }) => sum + count, 0);
}
