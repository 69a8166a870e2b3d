<script lang="ts">
  import { count } from '../common/words.ts';
  import Modal from '../components/dialogs/Modal.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { PagedQuery } from '../state/paged-query.svelte.ts';
  import { detailsOf, fileOf, stateOf } from './version-words.ts';

  let { corpus }: { corpus: string } = $props();
  const { dialogs, place } = getApp();
  const versions = new PagedQuery('versions.retired', () => ({ corpus }));

  function open(id: number): void {
    place.record = { corpus, id };
    place.annotating = false;
    dialogs.close();
  }
</script>

<Modal
  title="Replaced and withdrawn records in {corpus}"
  description="They are kept, and are not counted, searched, learned from or exported."
  wide
>
  {#if versions.rows.length > 0}
    <table class="break">
      <thead><tr><th>Record</th><th>State</th><th>About</th><th>File</th></tr></thead>
      <tbody>
        {#each versions.rows as version (version.documentId)}
          <tr>
            <td>
              <button type="button" class="link" onclick={() => open(version.documentId)}>
                {version.recordId}
              </button>
            </td>
            <td>{stateOf(version)}</td>
            <td>{detailsOf(version)}</td>
            <td class="muted" title={version.source}>{fileOf(version)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else if versions.total === 0}
    <p class="muted">No record has been replaced or withdrawn.</p>
  {/if}
  <Notice text={versions.error} />
  {#snippet footer()}
    {#if versions.total && versions.rows.length < versions.total}
      <span class="grow muted">The latest {count(versions.rows.length)} of {count(versions.total)}</span>
      <button type="button" data-repeats onclick={() => versions.loadMore()}>Show more</button>
    {/if}
    <button class="primary">Done</button>
  {/snippet}
</Modal>
