import type { CheckedInput } from '../../../contract/calls.ts';
import type { ImportLine } from '../../../contract/importing.ts';
import type { Page } from '../../../contract/records.ts';
import type { Workspace } from '../workspace.ts';

export function addImportLine(workspace: Workspace, jobId: number, line: ImportLine): void {
  workspace
    .sql(
      'INSERT INTO import_lines (job_id, subject, outcome, path, item, reason) VALUES (@jobId, @subject, @outcome, @path, @item, @reason)',
    )
    .run({ ...line, jobId });
}

export function clearImportLines(workspace: Workspace, jobId: number): void {
  workspace.sql('DELETE FROM import_lines WHERE job_id = ?').run(jobId);
}

export function deleteImportLines(workspace: Workspace, isChosen: (line: ImportLine) => boolean): void {
  const lines = workspace.sql<ImportLine & { id: number }>('SELECT * FROM import_lines').iterate();
  const chosen = Iterator.from(lines).filter(isChosen).toArray();
  for (const { id } of chosen) workspace.sql('DELETE FROM import_lines WHERE id = ?').run(id);
}

/** What needs attention comes first. */
export function listImportLines(
  workspace: Workspace,
  query: CheckedInput<'imports.report'>,
): Page<ImportLine> {
  const values = { ...query, outcome: query.outcome ?? null };
  const from = 'FROM import_lines WHERE job_id = @jobId AND (@outcome IS NULL OR outcome = @outcome)';
  return {
    total: workspace.value<number>(`SELECT count(*) ${from}`, values) ?? 0,
    rows: workspace
      .sql<ImportLine>(
        `SELECT subject, outcome, path, item, reason ${from}
         ORDER BY outcome = 'dropped' DESC, outcome = 'repaired' DESC, id LIMIT @limit OFFSET @offset`,
      )
      .all(values),
  };
}
