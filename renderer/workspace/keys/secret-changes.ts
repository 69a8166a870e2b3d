import { messageOf } from '../../common/words.ts';
import MessageDialog from '../../components/dialogs/MessageDialog.svelte';
import type { App } from '../../state/app.svelte.ts';
import RecoverySheet from './RecoverySheet.svelte';
import { whenUnlocked } from './when-unlocked.svelte.ts';

/** Waits for a change of passphrase or recovery key, and says how it ended, even if the window locked meanwhile. */
export async function changeSecret<Result extends { sheet?: string; warnings: string[] }>(
  app: App,
  changing: Promise<Result>,
  out: string | undefined,
  describe: (result: Result) => { title: string; text?: string },
): Promise<void> {
  const path = app.status?.open?.path;
  const result = await changing.catch((error) => {
    if (app.unlocked) throw error;
    const message = { title: 'Nothing was changed', text: messageOf(error) };
    whenUnlocked(app, path, 'The change failed, so the passphrase is as it was.', () =>
      app.dialogs.show(MessageDialog, message),
    );
  });
  if (!result) return;
  const { title, text } = describe(result);
  const { sheet, warnings } = result;
  const waiting = sheet
    ? `${title}. Unlock the workspace before you close Chartmark, to see its new recovery key.`
    : `${title}.`;
  whenUnlocked(app, path, waiting, () => {
    if (sheet) app.dialogs.show(RecoverySheet, { sheet, out, text });
    else app.dialogs.show(MessageDialog, { title, text: [text, ...warnings].join(' ') });
    void app.refresh();
  });
}
