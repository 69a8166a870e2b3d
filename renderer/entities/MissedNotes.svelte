<!-- The notes that hold the filter's words in no entity. -->
<script lang="ts">
  import type { MissedNote, MissedNotes } from '../../electron/contract/entities.ts';
  import { count } from '../common/words.ts';
  import ListBox from '../components/ListBox.svelte';
  import Context from './Context.svelte';

  let { missed, opened = $bindable() }: { missed: MissedNotes; opened: MissedNote | undefined } = $props();
</script>

{#if missed.first.length < missed.total}
  <p class="muted small">These are the first {count(missed.first.length)}.</p>
{/if}
<ListBox
  label="Notes that the filter misses"
  rows={missed.first}
  isSelected={({ documentId }) => documentId === opened?.documentId}
  onselect={(note) => (opened = note)}
>
  {#snippet children(note)}
    <div class="cells">
      <span class="clip" title={note.recordId}>{note.recordId}</span>
      <Context before={note.before} text={note.text} after={note.after} />
    </div>
  {/snippet}
</ListBox>

<style>
  p {
    padding: 8px 16px;
  }
  .cells {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 4fr);
    align-items: center;
    gap: 12px;
    height: 31px;
    padding: 0 16px;
  }
</style>
