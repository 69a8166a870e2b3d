import { isSameName } from '../../../electron/contract/names.ts';
import type { Erasable } from '../../../electron/contract/safekeeping/deletion.ts';
import type { App } from '../../state/app.svelte.ts';
import EraseDialog from './EraseDialog.svelte';

/** Shows what deleting a corpus, a patient or a record would take and leave, and asks. */
export async function confirmErasure(app: App, target: Erasable): Promise<void> {
  await app.outbox.flush();
  const [erasure, watches] = await Promise.all([
    app.call('workspace.erasure', target),
    app.call('watches.list', {}),
    app.refresh({ records: false }),
  ]);
  const corpus = target.kind === 'corpus' ? app.corpusNamed(target.name) : undefined;
  const isWatched = corpus && watches.some(({ request }) => isSameName(corpus.name, request.corpus));
  if (app.unlocked) app.dialogs.show(EraseDialog, { target, erasure, edited: corpus?.edited, isWatched });
}
