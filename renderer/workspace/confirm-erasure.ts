import { isSameName } from '../../electron/contract/names.ts';
import type { Erasable } from '../../electron/contract/workspace.ts';
import type { App } from '../state/app.svelte.ts';
import EraseDialog from './EraseDialog.svelte';

/** Shows what deleting a corpus or a patient would take and leave, and asks. */
export async function confirmErasure(app: App, target: Erasable): Promise<void> {
  await app.outbox.flush();
  const [erasure, watches] = await Promise.all([
    app.call('workspace.erasure', target),
    app.call('watches.list', {}),
    app.refresh({ records: false }),
  ]);
  const corpus = target.kind === 'corpus' ? app.corpusNamed(target.name) : undefined;
  const touched = corpus ? [corpus.name] : erasure.corpora;
  const isWatched = watches.some(({ request }) => touched.some((name) => isSameName(name, request.corpus)));
  if (app.unlocked) app.dialogs.show(EraseDialog, { target, erasure, edited: corpus?.edited, isWatched });
}
