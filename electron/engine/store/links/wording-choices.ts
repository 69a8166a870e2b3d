// The concepts that people have chosen for wordings. They hold in every layer of the workspace.
import type { Wording, WordingChoice } from '../../../contract/concepts/choices.ts';
import type { Workspace } from '../workspace.ts';
import { packLinks, unpackLinks } from './link-columns.ts';

type Row = Omit<WordingChoice, 'concept'> & { concepts: string };

const SELECT = 'SELECT wording, kind, concepts, who, at FROM wording_choices';

const toChoice = ({ concepts, ...row }: Row): WordingChoice => ({
  ...row,
  concept: unpackLinks(concepts).at(0) ?? null,
});

export const listChoices = (workspace: Workspace): WordingChoice[] =>
  workspace.sql<Row>(`${SELECT} ORDER BY at DESC, wording, kind`).all().map(toChoice);

export const hasChoices = (workspace: Workspace): boolean =>
  workspace.exists('SELECT 1 FROM wording_choices');

export const choicesOf = (workspace: Workspace, wording: string): WordingChoice[] =>
  workspace.sql<Row>(`${SELECT} WHERE wording = ?`).all(wording).map(toChoice);

export function saveChoice(workspace: Workspace, choice: WordingChoice, isFromNote: boolean): void {
  const { wording, kind, concept, who, at } = choice;
  workspace
    .sql('INSERT OR REPLACE INTO wording_choices VALUES (?, ?, ?, ?, ?, ?)')
    .run(wording, kind, packLinks(concept ? [concept] : []), Number(isFromNote), who, at);
}

export function deleteChoice(workspace: Workspace, { wording, kind }: Wording): void {
  workspace.sql('DELETE FROM wording_choices WHERE wording = ? AND kind = ?').run(wording, kind);
}

export function originsOfChoices(workspace: Workspace): (Wording & { isFromNote: number })[] {
  return workspace
    .sql<Wording & { isFromNote: number }>(
      'SELECT wording, kind, is_from_note AS isFromNote FROM wording_choices',
    )
    .all();
}
