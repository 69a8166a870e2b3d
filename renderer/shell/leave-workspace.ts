import { messageOf } from '../common/words.ts';
import ConfirmDialog from '../components/dialogs/ConfirmDialog.svelte';
import { isActive } from '../jobs/status.ts';
import type { App } from '../state/app.svelte.ts';

/** Closes the workspace, asking first if that would stop a job or lose changes to the rules. */
export function leaveWorkspace(app: App): void {
  const isWorking = app.jobs.some(isActive);
  const { hasUnsavedRules } = app.place;
  if (!isWorking && !hasUnsavedRules) {
    app.closeWorkspace().catch((error) => (app.trouble = messageOf(error)));
    return;
  }
  app.dialogs.show(ConfirmDialog, {
    title: 'Close the workspace?',
    text: [
      isWorking &&
        'A job is still running. It will stop, and you can resume it when you next open this workspace.',
      hasUnsavedRules && 'Your changes to the rules are not saved, and will be lost.',
    ]
      .filter(Boolean)
      .join(' '),
    verb: isWorking ? 'Stop and close' : 'Discard and close',
    onconfirm: () => app.closeWorkspace(),
  });
}
