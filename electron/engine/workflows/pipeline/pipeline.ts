// A note is tagged by a model, a file or a person; these steps run on its spans; and `stored-notes.ts` stores them.
// The model's version is that of its layer, so no change to a step or to the rules makes it tag again.
import { crc32 } from 'node:zlib';
import { ParsedNote, Rulebook } from '../../clinical/rulebook.ts';
import { rulesOf, rulesStamp } from '../../store/rules.ts';
import { versionsOfStamp, type Stamp } from '../../store/stamps.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Span } from '../../text/document.ts';
import { assertion, sections, statusAndTime } from './context-steps.ts';
import type { Step, StepInput } from './step.ts';

export const steps: Step[] = [sections, assertion, statusAndTime];

/** Before the steps had versions, notes that these had read were stamped with the rules alone. They stay current. */
const FIRST_STEPS = 'sections 1, assertion 1, status and time 1';

export function currentStamp(workspace: Workspace): Stamp {
  const versions = steps.map((step) => `${step.name} ${step.version} ${step.dependsOn(workspace)}`);
  const areFirst = steps.map(({ name, version }) => `${name} ${version}`).join(', ') === FIRST_STEPS;
  return { stamp: areFirst ? rulesStamp(workspace) : crc32(versions.join()), versions };
}

/** The first step that has changed since a note got this stamp, and all after it, since they may read its fields. */
export function staleSteps(workspace: Workspace, stamp: number | null): Step[] {
  const current = currentStamp(workspace);
  const before = stamp === current.stamp ? current.versions : versionsOfStamp(workspace, stamp);
  const first = current.versions.findIndex((version, at) => version !== before[at]);
  return first < 0 ? [] : steps.slice(first);
}

let compiled: { stamp: number; rulebook: Rulebook } | undefined;

/** Ask for each note, since another process may have changed the rules. */
export function currentRulebook(workspace: Workspace): Rulebook {
  const stamp = rulesStamp(workspace);
  if (compiled?.stamp !== stamp) compiled = { stamp, rulebook: new Rulebook(rulesOf(workspace)) };
  return compiled.rulebook;
}

/** `spans` are all that one layer has in the note, and are left as they are. */
export function runSteps(
  rulebook: Rulebook,
  { text, spans }: { text: string; spans: Span[] },
  { workspace = null, overrides = [], due = steps }: Partial<Omit<StepInput, 'note'>> & { due?: Step[] } = {},
): ParsedNote {
  const note = new ParsedNote(rulebook, text, spans);
  for (const step of due) step.run({ note, overrides, workspace });
  return note;
}
