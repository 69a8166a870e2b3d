<script lang="ts">
  import { plural } from '../common/words.ts';
  import Modal from '../components/dialogs/Modal.svelte';
  import { getApp } from '../state/app.svelte.ts';

  let { open, onfinish }: { open: number; onfinish: (decision: 'accept' | 'reject') => void } = $props();
  const { dialogs } = getApp();

  function finish(decision: 'accept' | 'reject'): void {
    onfinish(decision);
    dialogs.close();
  }
</script>

<Modal title="{plural(open, 'suggestion')} still to decide" onsubmit={() => finish('accept')}>
  <p>A model learns from a finished note that whatever is not marked in it is not an entity.</p>
  {#snippet footer()}
    <button type="button" onclick={() => dialogs.close()}>Keep annotating</button>
    <button type="button" onclick={() => finish('reject')}>Reject and finish</button>
    <button class="primary">Accept and finish</button>
  {/snippet}
</Modal>
