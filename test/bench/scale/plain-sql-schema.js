// The same entities in plain SQLite: a table of distinct mentions with FTS5, covering indexes, and running totals.
// It is a second database with the workspace's key, so that the workspace stays as it is.

const KIND = 'label, assertion, section, heading, status, historical, is_drug';

/** Each is a step's name and its SQL. */
export const buildSteps = (layerId) => [
  [
    'Mentions and entities',
    `CREATE TABLE plain.notes (id INTEGER PRIMARY KEY, type TEXT, date TEXT, patient TEXT);
     INSERT INTO notes SELECT id, type, date, patient FROM documents;
     CREATE INDEX plain.notes_by_type ON notes (type COLLATE NOCASE, date);
     CREATE INDEX plain.notes_by_date ON notes (date, type);
     CREATE INDEX plain.notes_by_patient ON notes (patient);
     CREATE TABLE plain.mentions (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
     CREATE TABLE plain.kinds (id INTEGER PRIMARY KEY, key TEXT UNIQUE, count INTEGER DEFAULT 0, ${KIND});
     CREATE TABLE plain.entities (
       document_id INTEGER, start INTEGER, kind INTEGER, mention INTEGER, confidence REAL,
       PRIMARY KEY (document_id, start)) WITHOUT ROWID;
     ${addEntities(`layer_id = ${layerId}`, 0)}`,
  ],
  [
    'The index by mention',
    'CREATE INDEX plain.by_mention ON entities (mention, document_id, start, kind, confidence)',
  ],
  ['The index by kind', 'CREATE INDEX plain.by_kind ON entities (kind, document_id, start, confidence)'],
  [
    'The index by confidence',
    'CREATE INDEX plain.by_confidence ON entities (confidence, document_id, start, kind, mention)',
  ],
  [
    'Totals and words',
    `CREATE TABLE plain.totals (mention INTEGER, kind INTEGER, count INTEGER, PRIMARY KEY (mention, kind)) WITHOUT ROWID;
     INSERT INTO totals SELECT mention, kind, count(*) FROM entities INDEXED BY by_mention GROUP BY 1, 2;
     CREATE INDEX plain.totals_by_count ON totals (count);
     UPDATE kinds SET count = (SELECT count(*) FROM entities INDEXED BY by_kind WHERE kind = kinds.id);
     CREATE VIRTUAL TABLE plain.words USING fts5 (text, content = mentions, content_rowid = id, columnsize = 0);
     INSERT INTO words (words) VALUES ('rebuild');
     CREATE VIRTUAL TABLE plain.vocabulary USING fts5vocab (words, row);
     CREATE TRIGGER plain.mention_added AFTER INSERT ON mentions BEGIN
       INSERT INTO words (rowid, text) VALUES (new.id, new.text);
     END;
     CREATE TRIGGER plain.entity_added AFTER INSERT ON entities BEGIN
       INSERT INTO totals VALUES (new.mention, new.kind, 1) ON CONFLICT DO UPDATE SET count = count + 1;
       UPDATE kinds SET count = count + 1 WHERE id = new.kind;
     END;`,
  ],
];

/** Copies the spans that meet a condition. `shift` is added to their notes' ids. */
export function addEntities(condition, shift) {
  const key = `json_array(${KIND.replace(/\w+/g, 's.$&')})`;
  return `
    INSERT OR IGNORE INTO mentions (text) SELECT mention FROM spans WHERE ${condition};
    INSERT OR IGNORE INTO kinds (key, ${KIND})
      SELECT ${key}, * FROM (SELECT DISTINCT ${KIND} FROM spans WHERE ${condition}) s;
    INSERT INTO entities SELECT document_id + ${shift}, start, k.id, m.id, coalesce(confidence, 1)
      FROM spans s CROSS JOIN kinds k ON key = ${key} CROSS JOIN mentions m ON text = s.mention WHERE ${condition}`;
}
