<script lang="ts">
  /** A fact with no value is left out. */
  let { facts }: { facts: Record<string, string | number | null | undefined> } = $props();
</script>

<dl class="break">
  {#each Object.entries(facts) as [name, value] (name)}
    {#if value !== null && value !== undefined}
      <dt class="muted">{name}</dt>
      <dd>{value}</dd>
    {/if}
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: 150px minmax(0, 1fr);
    gap: 5px 12px;
  }
</style>
