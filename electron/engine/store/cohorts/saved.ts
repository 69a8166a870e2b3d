import type { SavedCohort } from '../../../contract/cohorts/cohorts.ts';
import type { CohortDefinition } from '../../../contract/cohorts/definition.ts';
import type { Workspace } from '../workspace.ts';

type Row = Omit<SavedCohort, 'definition'> & { definition: string };

const SELECT = 'SELECT id, name, definition, saved_at AS savedAt FROM cohorts';

const fromRow = (row: Row): SavedCohort => ({
  ...row,
  definition: { name: row.name, ...JSON.parse(row.definition) },
});

export function listCohorts(workspace: Workspace): SavedCohort[] {
  return workspace.sql<Row>(`${SELECT} ORDER BY name`).all().map(fromRow);
}

export function findCohort(workspace: Workspace, name: string): SavedCohort | undefined {
  return workspace.sql<Row>(`${SELECT} WHERE name = ?`).all(name).map(fromRow).at(0);
}

/** One that has this name keeps its id. */
export function storeCohort(workspace: Workspace, name: string, definition: CohortDefinition): void {
  workspace
    .sql(
      `INSERT INTO cohorts (name, definition, saved_at) VALUES (?, ?, ?) ON CONFLICT (name)
       DO UPDATE SET name = excluded.name, definition = excluded.definition, saved_at = excluded.saved_at`,
    )
    .run(name, JSON.stringify({ ...definition, name: undefined }), new Date().toISOString());
}

export function dropCohort(workspace: Workspace, id: number): void {
  workspace.sql('DELETE FROM cohorts WHERE id = ?').run(id);
}
