<script lang="ts">
  import { Virtualizer } from 'virtua/svelte';
  import {
    importOutcomes,
    type ImportOutcome,
    type ImportSummary,
  } from '../../electron/contract/importing.ts';
  import { withoutFlags } from '../../electron/contract/window-wording.ts';
  import { count, pathBelow, plural } from '../common/words.ts';
  import Figures from '../components/Figures.svelte';
  import Notice from '../components/Notice.svelte';
  import { PagedQuery } from '../state/paged-query.svelte.ts';

  let { jobId, roots, summary }: { jobId: number; roots: string[]; summary: ImportSummary } = $props();
  const { spans } = $derived(summary);
  // Whatever was lost comes first.
  let outcome = $derived<ImportOutcome | ''>(
    summary.skipped.length + summary.droppedRecords + spans.dropped > 0 ? 'dropped' : '',
  );
  const lines = new PagedQuery('imports.report', () => ({ jobId, outcome: outcome || undefined }));
  const encodings = $derived(
    Object.entries(summary.encodings).map(([name, files]) => `${name} (${plural(files, 'file')})`),
  );

  function scrolled({ currentTarget: list }: { currentTarget: HTMLElement }): void {
    if (list.scrollTop + 4 * list.clientHeight > list.scrollHeight) void lines.loadMore();
  }
</script>

<Figures
  figures={{
    'Records imported': count(summary.imported),
    Updated: count(summary.updated),
    Unchanged: count(summary.unchanged),
    ...(summary.droppedRecords > 0 && { 'Records skipped': count(summary.droppedRecords) }),
    ...(summary.skippedAsDeleted > 0 && { 'Skipped as deleted': count(summary.skippedAsDeleted) }),
    'Files skipped': count(summary.skipped.length),
  }}
/>
{#if summary.versions}
  <Figures
    figures={{
      'Versions replaced': count(summary.versions.replaced),
      Withdrawn: count(summary.versions.withdrawn),
      'Left to decide': count(summary.versions.undecided),
    }}
  />
{/if}
{#if spans.read > 0}
  <Figures
    figures={{
      'Annotations read': count(spans.read),
      Kept: count(spans.kept),
      Repaired: count(spans.repaired),
      Dropped: count(spans.dropped),
    }}
  />
{/if}
<div class="row">
  <select aria-label="Lines to show" bind:value={outcome}>
    <option value="">Everything</option>
    {#each importOutcomes as name (name)}<option value={name}>Only {name}</option>{/each}
  </select>
  {#if lines.total !== undefined}<span class="muted">{plural(lines.total, 'line')}</span>{/if}
  {#if encodings.length > 0}<span class="grow muted small number">Read as {encodings.join(', ')}</span>{/if}
</div>
<Notice text={lines.error} />
{#key outcome}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="lines outlined" role="region" aria-label="Import report" tabindex="0" onscroll={scrolled}>
    <Virtualizer data={lines.rows}>
      {#snippet children(line)}
        <div class="line break">
          <strong class={line.outcome}>{line.outcome}</strong>
          <span title={line.path}>{pathBelow(roots, line.path)} <span class="muted">{line.item}</span></span>
          <span class="muted">{withoutFlags(line.reason)}</span>
        </div>
      {/snippet}
    </Virtualizer>
  </div>
{/key}

<style>
  .lines {
    height: 250px;
    min-height: 120px;
    overflow-y: auto;
    overflow-anchor: none;
  }
  .line {
    display: grid;
    grid-template-columns: 76px 2fr 3fr;
    gap: 10px;
    padding: 5px 10px;
    border-bottom: 1px solid var(--line);
  }
  .dropped {
    color: var(--danger);
  }
  .repaired {
    color: var(--warning);
  }
</style>
