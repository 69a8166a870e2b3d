import type { Override } from '../../clinical/overrides.ts';
import type { ParsedNote } from '../../clinical/rulebook.ts';
import type { GivenConcepts } from '../../linking/given.ts';
import type { Linker } from '../../linking/linker.ts';
import type { GivenValues } from '../../measurements/given.ts';
import type { Workspace } from '../../store/workspace.ts';

export interface StepInput {
  note: ParsedNote;
  /** What people and files have said of the note's words. */
  overrides: Override[];
  givenConcepts: GivenConcepts[];
  givenValues: GivenValues;
  /** Null where no concepts are wanted. */
  linker: Linker | null;
  /** Null where notes are read without a workspace. */
  workspace: Workspace | null;
}

export interface Step {
  /** It is stored with the version, so a step that is renamed runs again. */
  name: string;
  /** Raise it when a change of code or of a learned file makes the step read a note differently. */
  version: number;
  /** A number that changes with whatever the step reads from the workspace, such as the rules. */
  dependsOn(workspace: Workspace, layerId: number): number;
  /** Sets all of its own fields on `note.spans`, which may still hold those of its last run, and no others. */
  run(input: StepInput): void;
}
