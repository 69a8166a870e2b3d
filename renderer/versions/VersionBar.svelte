<!-- Above a record: whether it counts, and its other versions. -->
<script lang="ts">
  import { plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { stateOf } from './version-words.ts';

  let { corpus, documentId }: { corpus: string; documentId: number } = $props();
  const app = getApp();
  const history = new Query('versions.ofNote', () => ({ documentId }));
  const action = new Action();
  const versions = $derived(history.value?.versions ?? []);
  const own = $derived(versions.find((version) => version.documentId === documentId));

  const statusText = $derived.by(() => {
    if (!own?.retired) return `This record has ${plural(versions.length - 1, 'earlier version')}.`;
    const left = history.value?.leftBehind
      ? ` It has ${plural(history.value.leftBehind, 'annotation')} that the newest version has not.`
      : '';
    const why = {
      replaced: 'This is an earlier version',
      superseded: 'Its sender has replaced this record with one that has not been imported',
      withdrawn: 'Its sender has withdrawn this record',
    }[own.retired];
    return `${why}, so it is not counted, searched, learned from or exported.${left}`;
  });

  const decide = (call: 'versions.restore' | 'versions.separate'): Promise<void> =>
    action.run(async () => {
      await app.outbox.flush();
      await app.change(call, { documentId });
    });
</script>

{#if own && (own.retired || versions.length > 1)}
  <div class="notice-bar row wrap">
    <Notice
      kind={action.error ? 'error' : own.retired ? 'warning' : 'info'}
      text={action.error ?? statusText}
    />
    {#if versions.length > 1}
      <select aria-label="Version" bind:value={() => documentId, (id) => (app.place.record = { corpus, id })}>
        {#each versions as version (version.documentId)}
          <option value={version.documentId} title={version.source}>
            Version {version.number}: {stateOf(version).toLowerCase()}
          </option>
        {/each}
      </select>
    {/if}
    {#if own.retired}
      <button disabled={action.busy} onclick={() => decide('versions.restore')}>Restore this version</button>
    {/if}
    {#if own.retired === 'replaced'}
      <button disabled={action.busy} onclick={() => decide('versions.separate')}>Keep both</button>
    {/if}
  </div>
{/if}
