<script lang="ts">
  import { plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import UndecidedDialog from './UndecidedDialog.svelte';

  let { corpus }: { corpus: string } = $props();
  const { dialogs } = getApp();
  const counts = new Query('versions.counts', () => ({ corpus }));
</script>

{#if counts.value?.undecided}
  <div class="notice-bar">
    <Notice
      kind="warning"
      text="{plural(
        counts.value.undecided,
        'pair',
      )} of records may be versions of one record. Both count until you choose."
    >
      <button class="link" onclick={() => dialogs.show(UndecidedDialog, { corpus })}>Compare…</button>
    </Notice>
  </div>
{/if}
