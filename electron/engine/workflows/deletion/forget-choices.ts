// A wording that a concept was chosen for is a piece of a note, and may be a name. It goes with the last note that has it.
import type { Wording } from '../../../contract/concepts/choices.ts';
import { originsOfChoices } from '../../store/links/wording-choices.ts';
import { notesWithPhrase, notesWithWording } from '../../store/links/wording-notes.ts';
import { stampedLayers } from '../../store/stamps.ts';
import type { Workspace } from '../../store/workspace.ts';

/** An entity's words need not stand in a row in its note, or be whole words there. */
function* notesWith(workspace: Workspace, wording: string): Generator<number> {
  yield* notesWithPhrase(workspace, wording);
  for (const layerId of stampedLayers(workspace)) yield* notesWithWording(workspace, layerId, wording);
}

/** The choices whose wordings no other note has. One that was typed, and that no note ever had, is not among them. */
export function choicesOnlyIn(workspace: Workspace, ids: number[]): Wording[] {
  const erased = new Set(ids);
  return originsOfChoices(workspace).filter(({ wording, isFromNote }) => {
    let wasInNote = isFromNote === 1;
    for (const id of notesWith(workspace, wording)) {
      if (!erased.has(id)) return false;
      wasInNote = true;
    }
    return wasInNote;
  });
}
