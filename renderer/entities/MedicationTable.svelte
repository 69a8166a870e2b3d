<script lang="ts">
  import type { EntityFilter, EntityRow } from '../../electron/contract/entities.ts';
  import { fieldKinds } from '../../electron/contract/rules.ts';
  import AssertionBadge from '../components/AssertionBadge.svelte';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { PagedQuery } from '../state/paged-query.svelte.ts';

  let {
    layerId,
    filter,
    opened = $bindable(),
  }: { layerId: number; filter: EntityFilter; opened: EntityRow | undefined } = $props();
  const input = $derived({ layerId, filter });
  const drugs = new PagedQuery('entities.medications', () => input);
</script>

<Notice text={drugs.error} />
{#if drugs.total === 0}
  <p class="sheet muted">
    No drug passes these filters. They are for the drug itself, and its fields come with it.
  </p>
{:else}
  <div class="cells headings muted small">
    {#each ['drug', ...fieldKinds, 'record'] as title (title)}<span class="clip">{title}</span>{/each}
  </div>
  {#key input}
    <ListBox
      label="Medications"
      rows={drugs.rows}
      isSelected={({ id }) => id === opened?.id}
      onselect={(row) => (opened = row)}
      onnearend={() => drugs.loadMore()}
    >
      {#snippet children(row)}
        <div class="cells">
          <span class="row">
            <strong class="clip" title={row.text}>{row.text}</strong><AssertionBadge
              assertion={row.assertion}
            />
          </span>
          {#each fieldKinds as kind (kind)}<span class="clip" title={row.fields[kind]}>
              {row.fields[kind]}
            </span>{/each}
          <span class="clip muted" title={row.recordId}>{row.recordId}</span>
        </div>
      {/snippet}
    </ListBox>
  {/key}
{/if}

<style>
  .cells {
    display: grid;
    grid-template-columns: minmax(0, 5fr) minmax(0, 3fr) minmax(0, 2fr) repeat(4, minmax(0, 3fr));
    align-items: center;
    gap: 12px;
    height: 31px;
    padding: 0 16px;
  }
  .headings {
    flex: none;
    border-bottom: 1px solid var(--line);
    font-weight: 600;
    text-transform: capitalize;
  }
</style>
