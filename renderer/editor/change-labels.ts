import type { App } from '../state/app.svelte.ts';

/** Edits name their labels, so those on their way are saved first. Afterwards every screen shows the change. */
export async function changeLabels(app: App, work: () => Promise<unknown>): Promise<void> {
  await app.outbox.flush();
  if (app.outbox.sendable.length > 0)
    throw new Error('Labels cannot be changed until your annotations have been saved.');
  try {
    await work();
  } finally {
    await app.refresh();
  }
}
