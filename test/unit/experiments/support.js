import { corpusId } from '../../../electron/engine/store/corpora.ts';
import { headingsOf } from '../../../electron/engine/store/documents.ts';
import { bratFolder } from '../../support/notes.js';
import { run, TINY } from '../../support/workspace.js';

export const defaults = { recipe: 'stacked-crf', settings: { ...TINY, epochs: 3, batchSize: 8 } };
export const vectors = (name, corpus, more) => ({
  name,
  method: 'word2vec',
  corpora: [corpus],
  settings: { width: 8, minCount: 1 },
  ...more,
});

export const bring = (workspace, corpus, notes, split) =>
  run(workspace, { kind: 'import', corpus, split, paths: [bratFolder(notes)] });

export const headings = (workspace, corpus) => [...headingsOf(workspace, corpusId(workspace, corpus))];

export function givePatients(workspace, corpus, patientAt) {
  headings(workspace, corpus).forEach(({ id }, at) =>
    workspace.sql('UPDATE documents SET patient = ? WHERE id = ?').run(patientAt(at), id),
  );
}
