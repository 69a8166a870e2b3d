<script lang="ts">
  import { messageOf } from '../common/words.ts';
  import MoreMenu from '../components/MoreMenu.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { confirmErasure } from '../workspace/confirm-erasure.ts';

  let { documentId }: { documentId: number } = $props();
  const app = getApp();

  async function confirmDelete(): Promise<void> {
    try {
      // An earlier version may have had another id.
      const [newest] = (await app.call('versions.ofNote', { documentId })).versions;
      const { corpus, recordId } = await app.call('documents.get', { id: newest.documentId });
      await confirmErasure(app, { kind: 'record', corpus, ids: [recordId] });
    } catch (error) {
      app.trouble = messageOf(error);
    }
  }
</script>

<MoreMenu label="More for this record" items={[{ text: 'Delete record…', run: confirmDelete }]} />
