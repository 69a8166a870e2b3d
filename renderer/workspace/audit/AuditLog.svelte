<script lang="ts">
  import {
    auditActions,
    PATIENTS_SHOWN,
    withoutListHash,
    type AuditAction,
  } from '../../../electron/contract/safekeeping/audit.ts';
  import { scrollsByKeys } from '../../common/focus.ts';
  import { count } from '../../common/words.ts';
  import Notice from '../../components/Notice.svelte';
  import SearchBox from '../../components/fields/SearchBox.svelte';
  import { getApp } from '../../state/app.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import AuditExportDialog from './AuditExportDialog.svelte';
  import VerifyDialog from './VerifyDialog.svelte';

  const PAGE_SIZE = 50;

  const { dialogs, place } = getApp();
  const typed = place.remember('audit', {
    search: '',
    patient: '',
    action: '' as AuditAction | '',
    from: '',
    to: '',
  });
  const filter = $derived({
    search: typed.search.trim() || undefined,
    patient: typed.patient.trim() || undefined,
    action: typed.action || undefined,
    from: typed.from || undefined,
    to: typed.to || undefined,
  });
  let offset = $derived((void filter, 0));
  const entries = new Query('audit.list', () => ({ ...filter, offset, limit: PAGE_SIZE }), { delayMs: 120 });
  const { rows, total } = $derived((!entries.error && entries.latest) || { rows: [], total: undefined });
  const hasOlder = $derived(offset + PAGE_SIZE < (total ?? 0));
  let sheet: HTMLElement;

  function turn(pages: number): void {
    offset += pages * PAGE_SIZE;
    sheet.scrollTop = 0;
  }
</script>

<div class="bar pane-head row wrap">
  <SearchBox label="Search the log" bind:value={typed.search} />
  <input
    class="patient"
    type="search"
    aria-label="Exact patient id"
    placeholder="Exact patient id"
    autocomplete="off"
    bind:value={typed.patient}
  />
  <select aria-label="Action" bind:value={typed.action}>
    <option value="">Every action</option>
    {#each auditActions as name (name)}<option>{name}</option>{/each}
  </select>
  <label class="row muted">From <input type="date" max="9999-12-31" bind:value={typed.from} /></label>
  <label class="row muted">To <input type="date" max="9999-12-31" bind:value={typed.to} /></label>
  <button onclick={() => dialogs.show(VerifyDialog, {})}>Verify</button>
  <button onclick={() => dialogs.show(AuditExportDialog, { filter })}>Export…</button>
</div>
<Notice text={entries.error} />
<div class="sheet" bind:this={sheet} {@attach scrollsByKeys}>
  <table aria-label="Audit log">
    <thead>
      <tr>
        <th class="number">No.</th><th>Time (UTC)</th><th>Who</th><th>Action</th><th>What</th><th>Record</th>
        <th>Patient</th>
      </tr>
    </thead>
    <tbody>
      {#each rows as entry (entry.number)}
        <tr>
          <td class="number short muted">{entry.number}</td>
          <td class="short">{entry.at.slice(0, 19).replace('T', ' ')}</td>
          <td class="id">{entry.who}</td>
          <td class="short">{entry.action}</td>
          <td class="what break">{withoutListHash(entry.what)}</td>
          <td class="id">{entry.record}</td>
          <td class="id">
            {entry.patients?.join(', ') ?? entry.patient}{entry.patients?.length === PATIENTS_SHOWN
              ? ', …'
              : ''}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>
<div class="bar pane-foot row">
  <span class="grow muted" role="status">
    {#if total === 0}
      No entry passes these filters.
    {:else if total}
      {count(offset + 1)} to {count(Math.min(offset + PAGE_SIZE, total))} of {count(total)}, newest first
    {/if}
  </span>
  <button data-repeats disabled={offset === 0} onclick={() => turn(-1)}>Newer</button>
  <button data-repeats disabled={!hasOlder} onclick={() => turn(1)}>Older</button>
</div>

<style>
  .bar {
    padding: 10px 16px;
  }
  input {
    color: var(--text);
  }
  .patient {
    width: 150px;
  }
  .sheet {
    padding: 0 8px;
  }
  th {
    position: sticky;
    top: 0;
    background: var(--surface);
  }
  td {
    font-variant-numeric: tabular-nums;
    vertical-align: baseline;
  }
  .short {
    white-space: nowrap;
  }
  .id {
    max-width: 220px;
    overflow-wrap: break-word;
  }
  .what {
    width: 45%;
  }
</style>
