<script lang="ts">
  import type { EntityCounts } from '../../electron/contract/entities.ts';
  import LabelBars from '../charts/LabelBars.svelte';
  import { count } from '../common/words.ts';
  import LabelChip from '../components/LabelChip.svelte';

  let { counts, onmention }: { counts: EntityCounts; onmention: (text: string) => void } = $props();
</script>

<div class="counts stack tight">
  <h3>By label</h3>
  <LabelBars counts={counts.labels} />
  <h3>Most frequent</h3>
  {#if counts.mentionsAmong}
    <p class="muted small">Counted in a sample of {count(counts.mentionsAmong)} of these entities.</p>
  {/if}
  <div>
    {#each counts.mentions as mention, index (index)}
      <button class="quiet" onclick={() => onmention(mention.text)}>
        <span class="grow clip">{mention.text}</span>
        <LabelChip label={mention.label} />
        <span class="number muted">{count(mention.count)}</span>
      </button>
    {/each}
  </div>
</div>

<style>
  .counts {
    padding: 16px;
    overflow-y: auto;
  }
  button.quiet {
    display: flex;
    width: 100%;
    height: 28px;
    padding: 0 4px;
    color: var(--text);
    text-align: left;
  }
  .number {
    min-width: 36px;
  }
</style>
