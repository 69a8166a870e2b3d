<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Table } from '../../electron/contract/learning/tables-and-figures.ts';
  import { scrollsByKeys } from '../common/focus.ts';

  /** `actions` is given each row's number, and fills a last column. */
  let { table, actions }: { table: Table; actions?: Snippet<[number]> } = $props();
</script>

<section class="stack tight">
  <h3>{table.title}</h3>
  <div class="scroller" {@attach scrollsByKeys}>
    <table aria-label={table.title}>
      <thead>
        <tr>
          {#each table.columns as { title, isNumber }, at (at)}
            <svelte:element this={title ? 'th' : 'td'} class={{ number: isNumber }}>{title}</svelte:element>
          {/each}
          {#if actions}<td></td>{/if}
        </tr>
      </thead>
      <tbody>
        {#each table.rows as [first, ...cells], row (row)}
          <tr>
            <th scope="row" class={{ best: first.isBest }}>{first.text}</th>
            {#each cells as { text, isBest }, at (at)}
              <td class={{ number: table.columns[at + 1].isNumber, best: isBest }}>{text}</td>
            {/each}
            {#if actions}<td>{@render actions(row)}</td>{/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if table.note}<p class="muted small">{table.note}</p>{/if}
</section>

<style>
  td {
    white-space: nowrap;
  }
  tbody th {
    min-width: 110px;
  }
  .best {
    font-weight: 700;
  }
</style>
