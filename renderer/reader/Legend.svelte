<script lang="ts">
  import { hueOf } from '../common/label-colours.ts';
  import { count } from '../common/words.ts';

  const FEW = 3;

  interface Props {
    counts: { label: string; count: number }[];
    /** Labels that are switched off. */
    hidden: string[];
  }
  let { counts, hidden = $bindable() }: Props = $props();

  const allShown = $derived(counts.every(({ label }) => !hidden.includes(label)));

  function toggle(label: string): void {
    hidden = hidden.includes(label) ? hidden.filter((other) => other !== label) : [...hidden, label];
  }
</script>

<div class="legend row wrap" role="group" aria-label="Labels shown">
  {#if counts.length > FEW}
    <button class="link small" onclick={() => (hidden = allShown ? counts.map(({ label }) => label) : [])}>
      {allShown ? 'Hide all' : 'Show all'}
    </button>
  {/if}
  {#each counts as row (row.label)}
    <label class={['check', { off: hidden.includes(row.label) }]} style:--hue={hueOf(row.label)}>
      <input type="checkbox" checked={!hidden.includes(row.label)} onchange={() => toggle(row.label)} />
      <strong>{row.label}</strong>
      {count(row.count)}
    </label>
  {/each}
</div>

<style>
  .legend {
    gap: 5px;
    max-height: 86px;
    overflow-y: auto;
  }
  label.check {
    gap: 6px;
    padding: 3px 8px 3px 6px;
    border-radius: 5px;
    background: hsl(var(--hue) var(--label-ground));
    color: hsl(var(--hue) var(--label-text));
    font-size: 12px;
    cursor: pointer;
  }
  button {
    width: 56px;
  }
  label.off {
    background: var(--hover);
    color: var(--muted);
  }
  label input[type='checkbox'] {
    accent-color: hsl(var(--hue) var(--label-text));
  }
</style>
