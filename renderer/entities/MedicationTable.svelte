<script lang="ts">
  import type { EntityFilter, EntityRow, MedicationRow } from '../../electron/contract/entities.ts';
  import { fieldKinds } from '../../electron/contract/rules.ts';
  import { entryPartName } from '../../electron/contract/scans.ts';
  import DoubtBadge from '../components/DoubtBadge.svelte';
  import FactBadges from '../components/FactBadges.svelte';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { PagedQuery } from '../state/paged-query.svelte.ts';
  import RelationDialog from './RelationDialog.svelte';

  type Entry = MedicationRow & { drug: NonNullable<MedicationRow['drug']> };

  /** Enough to fill the list, which asks for more only when it is scrolled. */
  const FEWEST_ROWS = 40;

  let {
    layerId,
    filter,
    opened = $bindable(),
  }: { layerId: number; filter: EntityFilter; opened: EntityRow | undefined } = $props();
  const app = getApp();
  const input = $derived({ layerId, filter });
  const names = new PagedQuery('entities.medications', () => input);
  const keyOf = ({ documentId, drug }: Entry): string => `${documentId} ${drug.start} ${drug.end}`;
  const entries = $derived.by(() => {
    const withDrug = names.rows.filter((row): row is Entry => row.drug !== null);
    // The names of one drug follow each other.
    return withDrug.filter((row, at) => at === 0 || keyOf(row) !== keyOf(withDrug[at - 1]));
  });
  const selected = $derived(entries.find(({ id }) => id === opened?.id));
  $effect(() => {
    if (entries.length < FEWEST_ROWS) void names.loadMore();
  });

  function remarksOn({ drug, fields, tiedBy }: Entry): string[] {
    return [
      fields.otherNames && `Also named ${fields.otherNames}`,
      fields.previous && `Changed from ${fields.previous}`,
      drug.heading && `Under “${drug.heading}”`,
      tiedBy && 'Corrected here',
    ].filter((remark): remark is string => Boolean(remark));
  }

  function correct({ documentId, drug }: Entry): void {
    app.dialogs.show(RelationDialog, { layerId, documentId, drug });
  }
</script>

<Notice text={names.error} />
{#if entries.length === 0 && names.rows.length === names.total}
  <p class="sheet muted">
    No drug passes these filters. They are for the drug itself, and its fields come with it.
  </p>
{:else}
  <div class="cells headings muted small pane-head fixed">
    {#each ['drug', ...fieldKinds, 'record'] as title (title)}<span class="clip">{title}</span>{/each}
  </div>
  {#key input}
    <ListBox
      label="Medications"
      rows={entries}
      isSelected={({ id }) => id === opened?.id}
      onselect={(row) => (opened = row)}
      onopen={correct}
      onnearend={() => names.loadMore()}
    >
      {#snippet children(row)}
        <div class="entry">
          <div class="cells">
            <strong class={{ doubtful: row.doubtfulParts.includes('drug') }}>{row.drug.text}</strong>
            {#each fieldKinds as kind (kind)}<span class={{ doubtful: row.doubtfulParts.includes(kind) }}>
                {row.fields[kind]}
              </span>{/each}
            <span class="clip muted" title={row.recordId}>{row.recordId}</span>
          </div>
          {#if row.fields.steps}<p class="under small">Steps: {row.fields.steps}</p>{/if}
          <div class="under row wrap">
            <FactBadges span={{ ...row.drug, doubtful: undefined }} />
            {#if row.doubtfulParts.length > 0}<DoubtBadge parts={row.doubtfulParts.map(entryPartName)} />{/if}
            {#if remarksOn(row).length > 0}<span class="muted small">{remarksOn(row).join(' · ')}</span>{/if}
          </div>
        </div>
      {/snippet}
    </ListBox>
  {/key}
  <div class="pane-foot row">
    <button disabled={!selected} onclick={() => correct(selected!)}>Correct this entry…</button>
    {#if !selected}<span class="muted small">Choose an entry to read its note, or to correct it.</span>{/if}
  </div>
{/if}

<style>
  .cells {
    display: grid;
    grid-template-columns: minmax(0, 4fr) minmax(0, 3fr) minmax(0, 2fr) repeat(4, minmax(0, 3fr));
    gap: 10px;
    padding: 0 16px;
    overflow-wrap: break-word;
  }
  .headings {
    align-items: center;
    height: 31px;
    font-weight: 600;
    text-transform: capitalize;
  }
  .entry {
    padding: 6px 0;
  }
  .under {
    gap: 2px 6px;
    padding: 0 16px;
  }
</style>
