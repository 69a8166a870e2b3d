<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import type { CheckedInput } from '../../electron/contract/calls.ts';
  import type { EntityFilter, EntityRow } from '../../electron/contract/entities.ts';
  import { assertionNames } from '../../electron/contract/rules.ts';
  import { confidence } from '../common/words.ts';
  import LabelChip from '../components/LabelChip.svelte';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { PagedQuery } from '../state/paged-query.svelte.ts';

  type Order = CheckedInput<'entities.list'>['order'];

  interface Props {
    layerId: number;
    filter: EntityFilter;
    /** Whether the layer's entities have a confidence. */
    scored: boolean;
    /** In characters. */
    longestLabel: number;
    opened: EntityRow | undefined;
  }
  let { layerId, filter, scored, longestLabel, opened = $bindable() }: Props = $props();
  let order = $state<Order>('position');
  let descending = $state(false);
  const input = $derived({ layerId, filter, order, descending });
  const entities = new PagedQuery('entities.list', () => input);

  function oneLine(text: string): string {
    return text.replace(/\s+/g, ' ');
  }

  function sortBy(column: Order): void {
    descending = column === order && !descending;
    order = column;
  }
</script>

{#snippet heading(column: Order, title: string)}
  {const direction = $derived(descending ? 'descending' : 'ascending')}
  <button
    class="link"
    aria-label="Sort by {title}{order === column ? `, now ${direction}` : ''}"
    onclick={() => sortBy(column)}
  >
    {title}{#if order === column}{#if descending}<ArrowDown size={12} />{:else}<ArrowUp size={12} />{/if}{/if}
  </button>
{/snippet}

<div class={['pane table', { scored }]} style:--label-width="clamp(64px, {longestLabel + 3}ch, 170px)">
  <div class="cells headings">
    {@render heading('text', 'Entity')}
    {@render heading('label', 'Label')}
    {@render heading('assertion', 'Assertion')}
    {#if scored}{@render heading('confidence', 'Confidence')}{/if}
    <span class="context muted small">Context</span>
    {@render heading('position', 'Record')}
  </div>
  <Notice text={entities.error} />
  {#key input}
    <ListBox
      label="Entities"
      rows={entities.rows}
      isSelected={({ id }) => id === opened?.id}
      onselect={(row) => (opened = row)}
      onnearend={() => entities.loadMore()}
    >
      {#snippet children(row)}
        <div class="cells">
          <span class="clip" title={row.text}>{row.text}</span>
          <span class="clip"><LabelChip label={row.label} /></span>
          <span class={['clip', { muted: row.assertion === 'present' }]} title={row.section}>
            {row.assertion && assertionNames[row.assertion]}
          </span>
          {#if scored}<span>{row.confidence === undefined ? '' : confidence(row.confidence)}</span>{/if}
          <span class="context muted small">
            <span class="before"><span>{oneLine(row.before)}</span></span><strong class="clip">
              {row.text}
            </strong><span class="after clip">{oneLine(row.after)}</span>
          </span>
          <span class="clip muted" title={row.recordId}>{row.recordId}</span>
        </div>
      {/snippet}
    </ListBox>
  {/key}
</div>

<style>
  .table {
    --narrow: var(--label-width) 98px;
    container-type: inline-size;
  }
  .scored {
    --narrow: var(--label-width) 98px 76px;
  }
  .cells {
    display: grid;
    grid-template-columns: minmax(0, 3fr) var(--narrow) minmax(0, 5fr) minmax(0, 2fr);
    align-items: center;
    gap: 12px;
    height: 31px;
    padding: 0 16px;
  }
  .headings {
    flex: none;
    overflow: hidden;
    border-bottom: 1px solid var(--line);
    font-weight: 600;
    scrollbar-gutter: stable;
  }
  .headings button {
    justify-content: start;
    gap: 3px;
    color: var(--muted);
    font-size: 12px;
  }
  .table :global([role='listbox']) {
    scrollbar-gutter: stable;
  }
  .context {
    display: flex;
    overflow: hidden;
  }
  .before,
  .context .after {
    white-space: pre;
  }
  /* Keeps the words nearest to the entity, and fades the rest. */
  .before {
    display: flex;
    flex: none;
    justify-content: end;
    width: 32%;
    overflow: hidden;
    mask-image: linear-gradient(to right, transparent, black 24px);
  }
  .context strong {
    flex: none;
    max-width: 50%;
    color: var(--text);
  }
  @container (max-width: 680px) {
    .cells {
      grid-template-columns: minmax(0, 3fr) var(--narrow) minmax(0, 2fr);
    }
    .context {
      display: none;
    }
  }
</style>
