// Opening, saving and deleting the cohort that is being built.
import type { SavedCohort } from '../../electron/contract/cohorts/cohorts.ts';
import type { CohortDefinition } from '../../electron/contract/cohorts/definition.ts';
import ConfirmDialog from '../components/dialogs/ConfirmDialog.svelte';
import type { App } from '../state/app.svelte.ts';
import { draftIn, hasChanges, markKept, newDraft } from './draft.ts';
import SaveDialog from './SaveDialog.svelte';

/** With no cohort, it begins a new one. It asks before it drops unsaved criteria. */
export function openCohort(app: App, cohort?: CohortDefinition, savedName?: string): void {
  const draft = draftIn(app.place);
  function open(): void {
    Object.assign(draft, newDraft(cohort, savedName));
    const corpus = cohort && app.corpusNamed(cohort.corpus);
    if (corpus) app.place.chooseCorpus(corpus.name);
  }
  if (!hasChanges(draft)) return open();
  app.dialogs.show(ConfirmDialog, {
    title: 'Discard the changes to this cohort?',
    text: 'Its criteria have changed since it was last saved.',
    verb: 'Discard changes',
    onconfirm: async () => open(),
  });
}

export async function openFile(app: App): Promise<void> {
  const [path] = await app.dialogs.pick({ mode: 'file', title: 'Open a cohort’s file' });
  if (path) openCohort(app, await app.call('cohorts.read', { path }));
}

/** Gives the path, unless the user chose none. */
export async function saveToFile(app: App, cohort: CohortDefinition): Promise<string | undefined> {
  const out = await app.dialogs.pickToSave('Save the criteria to a file', 'cohort.json');
  if (!out) return undefined;
  await app.call('cohorts.write', { cohort, out });
  const draft = draftIn(app.place);
  if (!draft.savedName) markKept(draft);
  return out;
}

export async function save(
  app: App,
  cohort: CohortDefinition,
  name: string,
  replace: boolean,
): Promise<void> {
  const saved = await app.call('cohorts.save', { cohort, name, replace });
  const draft = draftIn(app.place);
  const { description, corpus, model } = saved.definition;
  Object.assign(draft.cohort, { name: saved.name, description, corpus, model });
  draft.savedName = saved.name;
  markKept(draft);
}

export function saveAs(app: App, cohort: CohortDefinition, saved: SavedCohort[], onsaved: () => void): void {
  app.dialogs.show(SaveDialog, {
    name: cohort.name ?? '',
    description: cohort.description ?? '',
    saved,
    async onsave(name, description, replace) {
      await save(app, { ...cohort, description: description.trim() || undefined }, name, replace);
      onsaved();
    },
  });
}

export function confirmDeleting(app: App, name: string): void {
  app.dialogs.show(ConfirmDialog, {
    title: `Delete the cohort “${name}”?`,
    text: 'The decisions and comments of its chart review go with it. No note is deleted. This cannot be undone.',
    verb: 'Delete cohort',
    async onconfirm() {
      await app.change('cohorts.delete', { name });
      Object.assign(draftIn(app.place), newDraft());
    },
  });
}
