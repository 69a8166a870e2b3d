<script lang="ts">
  import type { NoteVersion } from '../../electron/contract/versions.ts';
  import { messageOf } from '../common/words.ts';
  import MoreMenu from '../components/MoreMenu.svelte';
  import SavePagesDialog from '../scans/SavePagesDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { confirmErasure } from '../workspace/deletion/confirm-erasure.ts';

  let { documentId }: { documentId: number } = $props();
  const app = getApp();
  const note = new Query('documents.get', () => ({ id: documentId }));

  /** The newest version takes the others with it. An earlier one has a name of its own, and goes alone. */
  async function confirmDelete(isChosen: (version: NoteVersion) => boolean): Promise<void> {
    try {
      const { corpus } = await app.call('documents.get', { id: documentId });
      const { versions } = await app.call('versions.ofNote', { documentId });
      await confirmErasure(app, { kind: 'record', corpus, ids: [versions.find(isChosen)!.recordId] });
    } catch (error) {
      app.trouble = messageOf(error);
    }
  }

  const whole = { text: 'Delete record…', run: () => confirmDelete(({ retired }) => retired !== 'replaced') };
  const version = {
    text: 'Delete this version…',
    run: () => confirmDelete((own) => own.documentId === documentId),
  };
  const save = {
    text: 'Save scanned pages…',
    run: () => app.dialogs.show(SavePagesDialog, { note: note.value! }),
  };
</script>

<MoreMenu
  label="More for this record"
  items={[
    note.value?.scan?.pages ? save : [],
    note.value?.retired === 'replaced' ? version : [],
    whole,
  ].flat()}
/>
