<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import type { CheckedInput } from '../../electron/contract/calls.ts';
  import type { EntityFilter, EntityRow } from '../../electron/contract/entities.ts';
  import { isUnsettled } from '../../electron/contract/concepts/links.ts';
  import { statusNames } from '../../electron/contract/records.ts';
  import { assertionNames } from '../../electron/contract/rules.ts';
  import { confidence } from '../common/words.ts';
  import FactBadges from '../components/FactBadges.svelte';
  import LabelChip from '../components/LabelChip.svelte';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { conceptNames } from '../linking/concept-words.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { PagedQuery } from '../state/paged-query.svelte.ts';
  import Context from './Context.svelte';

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
  const { place } = getApp();
  const sort = $derived(
    place.remember(`order of ${layerId}`, { order: 'position' as Order, descending: false }),
  );
  const { order, descending } = $derived(sort);
  const input = $derived({ layerId, filter, order, descending });
  const entities = new PagedQuery('entities.list', () => input);

  function conceptOf(row: EntityRow): string {
    if (!row.concept) return '';
    return `${conceptNames([row.concept, ...(row.otherConcepts ?? [])])}${isUnsettled(row) ? ' (doubtful)' : ''}`;
  }

  function sortBy(column: Order): void {
    sort.descending = column === order && !descending;
    sort.order = column;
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
  <div class="cells headings pane-head fixed">
    {@render heading('text', 'Entity')}
    <span class="concept muted small">Concept</span>
    {@render heading('label', 'Label')}
    {@render heading('assertion', 'Assertion')}
    {@render heading('status', 'Status')}
    {#if scored}<span class="confidence">{@render heading('confidence', 'Confidence')}</span>{/if}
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
        {const concept = $derived(conceptOf(row))}
        <div class="cells">
          <span class="row facts wrap">
            <span class="clip" title={row.text}>{row.text}</span><FactBadges
              span={{ doubtful: row.doubtful }}
            />
          </span>
          <span class={['concept clip', { muted: isUnsettled(row) }]} title={concept}>{concept}</span>
          <span class="clip"><LabelChip label={row.label} /></span>
          <span class={['clip', { muted: row.assertion === 'present' }]} title={row.section}>
            {row.assertion && assertionNames[row.assertion]}
          </span>
          <span class="row facts">
            {#if row.status === 'active'}<span class="muted">{statusNames.active}</span>{/if}
            <FactBadges span={{ status: row.status, historical: row.historical }} />
          </span>
          {#if scored}<span class="confidence">
              {row.confidence === undefined ? '' : confidence(row.confidence)}
            </span>{/if}
          <span class="clip muted" title={row.recordId}>{row.recordId}</span>
          <span class="below">
            <span class="clip muted small" title={row.heading}>{row.heading}</span>
            <Context before={row.before} text={row.text} after={row.after} />
          </span>
        </div>
      {/snippet}
    </ListBox>
  {/key}
</div>

<style>
  .table {
    --narrow: var(--label-width) 92px 138px;
    container-type: inline-size;
  }
  .cells {
    display: grid;
    grid-template-columns: var(--names, minmax(0, 2fr)) var(--narrow) minmax(0, 1fr);
    align-items: center;
    gap: 2px 12px;
    padding: 5px 16px;
  }
  .concept,
  .confidence {
    display: none;
  }
  .facts {
    gap: 5px;
    white-space: nowrap;
  }
  .below {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: minmax(0, 1fr) minmax(0, 3fr);
    gap: 12px;
  }
  .headings {
    overflow: hidden;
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
  @container (min-width: 740px) {
    .cells {
      --names: minmax(0, 2fr) minmax(0, 2fr);
    }
    .concept {
      display: block;
    }
  }
  @container (min-width: 680px) {
    .scored .cells {
      --narrow: var(--label-width) 92px 138px 76px;
    }
    .confidence {
      display: grid;
    }
  }
</style>
