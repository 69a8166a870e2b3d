import { UserError } from '../../contract/errors.ts';
import type { Corpus } from '../../contract/records.ts';
import { listLabels } from './annotation/labels.ts';
import { deleteBundle } from './bundles.ts';
import { listLayers } from './layers.ts';
import { dropUnusedPages } from './scans/pages.ts';
import type { Workspace } from './workspace.ts';

export function ensureCorpus(workspace: Workspace, name: string): number {
  workspace
    .sql('INSERT INTO corpora (name) SELECT ? WHERE NOT EXISTS (SELECT 1 FROM corpora WHERE name = ?)')
    .run(name, name);
  return corpusId(workspace, name);
}

export const findCorpus = (workspace: Workspace, name: string): number | undefined =>
  workspace.value<number>('SELECT id FROM corpora WHERE name = ?', name);

export function corpusId(workspace: Workspace, name: string): number {
  const id = findCorpus(workspace, name);
  if (id !== undefined) return id;
  const names = workspace.column<string>('SELECT name FROM corpora ORDER BY name');
  const hint = names.length > 0 ? `The workspace has: ${names.join(', ')}.` : 'Import some records first.';
  throw new UserError('not-found', `There is no corpus named "${name}". ${hint}`);
}

export function listCorpora(workspace: Workspace): Corpus[] {
  type Row = Record<'id' | 'documents' | 'edited' | 'train' | 'dev' | 'test', number> & { name: string };
  const rows = workspace
    .sql<Row>(
      `SELECT c.id, c.name, total(documents) AS documents, total(documents) FILTER (WHERE edited) AS edited,
         total(documents) FILTER (WHERE split = 'train') AS train,
         total(documents) FILTER (WHERE split = 'dev') AS dev, total(documents) FILTER (WHERE split = 'test') AS test
       FROM corpora c LEFT JOIN note_counts ON corpus_id = c.id GROUP BY c.id ORDER BY c.name`,
    )
    .all();
  return rows.map(({ id, name, documents, edited, ...splits }) => {
    const layers = listLayers(workspace, id);
    const [annotated, unfinished] = ['annotations', 'unfinished'].map(
      (kind) => layers.find((layer) => layer.kind === kind)?.documents ?? 0,
    );
    return {
      name,
      documents,
      annotated,
      unfinished,
      edited,
      splits,
      layers,
      labels: listLabels(workspace, id),
    };
  });
}

/** Takes its documents, spans, search entries, scanned pages and draft with it, and whatever ELMo had cached of any corpus. */
export function deleteCorpus(workspace: Workspace, name: string): void {
  workspace.write(() => {
    const id = corpusId(workspace, name);
    deleteBundle(workspace, 'draft', String(id));
    workspace.sql('DELETE FROM jobs WHERE id IN (SELECT job_id FROM lessons WHERE corpus_id = ?)').run(id);
    workspace.sql('DELETE FROM corpora WHERE id = ?').run(id);
    dropUnusedPages(workspace);
    workspace.sql('DELETE FROM cached_layers').run();
  });
}
