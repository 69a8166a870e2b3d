<!-- Says how many of the corpus's notes a layer has nothing to say about. -->
<script lang="ts">
  import type { Corpus, Layer } from '../../electron/contract/records.ts';
  import { count, plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { isExtracting } from '../jobs/status.ts';
  import ExtractDialog from '../records/ExtractDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';

  let { corpus, layer }: { corpus: Corpus; layer: Layer } = $props();
  const app = getApp();
  /** Then `LayerNotices` says how far this run has got. */
  const isBehindEarlier = $derived(
    !layer.earlier &&
      corpus.layers.some(
        ({ name, earlier, documents }) => name === layer.name && earlier && documents > layer.documents,
      ),
  );
  const left = $derived(isBehindEarlier ? 0 : corpus.documents - layer.documents);
  const which = $derived(`${count(left)} of the ${plural(corpus.documents, 'note')}`);
  const model = $derived(app.models.find(({ name }) => name === layer.name)?.name);
</script>

{#if left > 0 && (layer.kind !== 'run' || layer.earlier)}
  <Notice kind="info" text="This layer does not cover {which}, so no filter finds them." />
{:else if left > 0 && isExtracting(app.jobs, corpus.name)}
  <Notice kind="info" text="Extraction is under way. This layer does not yet cover {which}." />
{:else if left > 0}
  <Notice
    kind="warning"
    text="{which} {left === 1 ? 'has' : 'have'} not been extracted, so no filter finds them."
  >
    <button class="link" onclick={() => app.dialogs.show(ExtractDialog, { model })}>Extract the rest…</button>
  </Notice>
{/if}
