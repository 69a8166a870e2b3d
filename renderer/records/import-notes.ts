import type { App } from '../state/app.svelte.ts';
import OwnWorkspaceDialog from '../welcome/OwnWorkspaceDialog.svelte';
import ImportDialog from './ImportDialog.svelte';

/** The sample workspace takes no notes of the user's, so there a real one is offered first. */
export function inOwnWorkspace(app: App, begin: () => void): void {
  if (app.status?.open?.samples) app.dialogs.show(OwnWorkspaceDialog, { oncreated: begin });
  else begin();
}

export function importNotes(app: App, { paths, corpus }: { paths?: string[]; corpus?: string } = {}): void {
  const chosen = app.status?.open?.samples ? { paths } : { paths, corpus };
  inOwnWorkspace(app, () => app.dialogs.show(ImportDialog, chosen));
}
