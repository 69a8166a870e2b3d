<script lang="ts">
  let { figures }: { figures: Record<string, string> } = $props();
</script>

<dl class="columns">
  {#each Object.entries(figures) as [name, value] (name)}
    <div>
      <dt class="muted small">{name}</dt>
      <dd>{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    align-items: stretch;
    gap: 8px;
  }
  div {
    padding: 8px 12px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--panel);
  }
  dd {
    font-size: 18px;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
</style>
