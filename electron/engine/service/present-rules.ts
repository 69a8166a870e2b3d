// Keeps the window from filtering by facts that earlier rules gave, or that an earlier version never stored.
import { setImmediate } from 'node:timers/promises';
import type { EntityFilter } from '../../contract/entities.ts';
import { UserError } from '../../contract/errors.ts';
import { counted } from '../formats/wording.ts';
import type { Workspace } from '../store/workspace.ts';
import { applyPresentRules, countStale } from '../workflows/pipeline/stored-notes.ts';

/** This many notes take a second or two. More are left to the job that the session starts. */
const NOTES_WHILE_WAITING = 300;

const FILTERS_BY_RULES = [
  'concepts',
  'assertions',
  'statuses',
  'affirmed',
  'historical',
  'headings',
  'sections',
  'notSections',
] satisfies (keyof EntityFilter)[];

/** A drug that these show without its status would pass for one that the patient takes, and values would be missing. */
const SHOWING_STATUS = [
  'entities.medications',
  'entities.measurements',
  'entities.trends',
  'entities.timeline',
  'entities.ofPatient',
];

interface LayerQuery {
  layerId?: number;
  filter?: EntityFilter;
}

function dependsOnRules(name: string, filter: EntityFilter = {}): boolean {
  const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : value !== undefined);
  return SHOWING_STATUS.includes(name) || FILTERS_BY_RULES.some((condition) => isSet(filter[condition]));
}

/** For a long call to await now and then. It lets other calls be answered, and throws if the workspace has been closed. */
export function pauseFor(workspace: () => Workspace): () => Promise<void> {
  const opened = workspace();
  return async () => {
    await setImmediate();
    if (workspace() !== opened) throw new UserError('cancelled', 'The workspace was closed.');
  };
}

/** Brings a layer up to date, or refuses if that would take long. */
export async function requirePresentRules(workspace: () => Workspace, layerId: number): Promise<void> {
  const stale = countStale(workspace(), layerId);
  if (stale > NOTES_WHILE_WAITING)
    throw new UserError(
      'in-use',
      `The present rules have yet to read ${counted(stale, 'record')} of this layer. This can be shown when they have been applied.`,
    );
  await applyPresentRules(workspace(), layerId, { progress: pauseFor(workspace) });
}

/** A question about a layer first brings it up to date or, if that would take long and the answer needs it, is refused. */
export function underPresentRules<Own extends Record<string, (input: never) => unknown>>(
  workspace: () => Workspace,
  handlers: Own,
): Own {
  const guarded = Object.entries(handlers).map(([name, handle]) => [
    name,
    (input: LayerQuery) => {
      const { layerId, filter } = input;
      const answer = (): unknown => handle(input as never);
      // A correction runs the pipeline on its own note, and must stay synchronous.
      if (layerId === undefined || 'documentId' in input) return answer();
      const stale = countStale(workspace(), layerId);
      if (stale === 0) return answer();
      if (stale > NOTES_WHILE_WAITING && !dependsOnRules(name, filter)) return answer();
      return requirePresentRules(workspace, layerId).then(answer);
    },
  ]);
  return Object.fromEntries(guarded);
}
