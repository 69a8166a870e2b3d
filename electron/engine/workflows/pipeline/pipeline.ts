// A note is tagged by a model, a file or a person; these steps run on its spans; and `stored-notes.ts` stores them.
// The model's version is that of its layer, so no change to a step or to the rules makes it tag again.
import { crc32 } from 'node:zlib';
import { ParsedNote, Rulebook } from '../../clinical/rulebook.ts';
import { rulesOf, rulesStamp } from '../../store/rules.ts';
import { versionsOfStamp, type Stamp } from '../../store/stamps.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Span } from '../../text/document.ts';
import { assertion, sections, statusAndTime } from './context-steps.ts';
import { link } from './link-step.ts';
import type { Step, StepInput } from './step.ts';
import { values } from './values-step.ts';

export const steps: Step[] = [sections, assertion, statusAndTime, link, values];

/** With `until`, the stamp of a note that only the steps before that one have read. */
export function currentStamp(workspace: Workspace, layerId: number, until?: Step): Stamp {
  const versions = steps
    .slice(0, until && steps.indexOf(until))
    .map((step) => `${step.name} ${step.version} ${step.dependsOn(workspace, layerId)}`);
  return { stamp: crc32(versions.join()), versions };
}

/** Before the steps had versions, a note that these had read was stamped with the rules alone. */
const firstVersions = (stamp: number): string[] =>
  ['sections', 'assertion', 'status and time'].map((name) => `${name} 1 ${stamp}`);

/** The first step that has changed since a note got this stamp, and all after it, since they may read its fields. */
export function staleSteps(workspace: Workspace, layerId: number, stamp: number | null): Step[] {
  const current = currentStamp(workspace, layerId);
  if (stamp === current.stamp) return [];
  const before = stamp === rulesStamp(workspace) ? firstVersions(stamp) : versionsOfStamp(workspace, stamp);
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
  {
    workspace = null,
    overrides = [],
    givenConcepts = [],
    givenValues = new Map(),
    linker = null,
    due = steps,
  }: Partial<Omit<StepInput, 'note'>> & { due?: Step[] } = {},
): ParsedNote {
  const note = new ParsedNote(rulebook, text, spans);
  for (const step of due) step.run({ note, overrides, givenConcepts, givenValues, linker, workspace });
  return note;
}
