<!-- A chart's points as a table, for those who cannot see it or point at it. -->
<script lang="ts">
  /** The first row holds the headings. */
  let { label, table }: { label: string; table: string[][] } = $props();
  let open = $state(false);
</script>

<details bind:open>
  <summary class="small">Show the numbers</summary>
  {#if open}
    {const [headings, ...rows] = $derived(table)}
    <table aria-label={label}>
      <thead>
        <tr>
          {#each headings as heading, at (at)}<th>{heading}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as cells, row (row)}
          <tr>
            {#each cells as cell, at (at)}<td>{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</details>

<style>
  summary {
    font-weight: 400;
  }
</style>
