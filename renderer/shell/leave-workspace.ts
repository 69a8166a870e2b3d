import { messageOf } from '../common/words.ts';
import ConfirmDialog from '../components/ConfirmDialog.svelte';
import { isActive } from '../jobs/status.ts';
import type { App } from '../state/app.svelte.ts';

/** Closes the workspace, asking first if that would stop a job. */
export function leaveWorkspace(app: App): void {
  if (!app.jobs.some(isActive)) {
    app.closeWorkspace().catch((error) => (app.trouble = messageOf(error)));
    return;
  }
  app.dialogs.show(ConfirmDialog, {
    title: 'Close the workspace?',
    text: 'A job is still running. It will stop, and you can resume it when you next open this workspace.',
    verb: 'Stop and close',
    onconfirm: () => app.closeWorkspace(),
  });
}
