<!-- Keys and what they do, in a table for each group. -->
<script lang="ts">
  let { groups }: { groups: Record<string, { keys: string; does: string }[]> } = $props();
</script>

<div class="columns">
  {#each Object.entries(groups) as [title, group] (title)}
    <table>
      <thead><tr><th colspan="2">{title}</th></tr></thead>
      <tbody>
        {#each group as { keys, does } (keys)}
          <tr>
            <td>{does}</td>
            <td>
              <div class="row wrap">
                {#each keys.split(' ') as key (key)}<kbd>{key}</kbd>{/each}
              </div>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/each}
</div>

<style>
  .row {
    justify-content: end;
    gap: 3px;
    min-width: 104px;
  }
</style>
