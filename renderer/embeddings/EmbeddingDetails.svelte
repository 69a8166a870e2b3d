<script lang="ts">
  import { Tabs } from 'bits-ui';
  import { kindFacts } from '../../electron/contract/learning/embedding-kinds.ts';
  import type { EmbeddingSummary } from '../../electron/contract/learning/settings.ts';
  import Curves from '../charts/Curves.svelte';
  import { count, dateAndTime } from '../common/words.ts';
  import { confirmDeletion } from '../components/dialogs/confirm-deletion.ts';
  import Figures from '../components/Figures.svelte';
  import MoreMenu from '../components/MoreMenu.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import Coverage from './Coverage.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import { methodName } from './methods.ts';
  import Neighbours from './Neighbours.svelte';
  import TuneDialog from './TuneDialog.svelte';
  import Vectors from './Vectors.svelte';

  let { embedding }: { embedding: EmbeddingSummary } = $props();
  const app = getApp();
  const { dialogs } = app;
  const { name } = $derived(embedding);
  const { vocabulary, tunable } = $derived(kindFacts[embedding.kind]);
  const tabs = $derived([
    ...(vocabulary ? ['Similar words', 'Coverage'] : []),
    ...(embedding.curve.length > 0 ? ['Training'] : []),
    'Vectors',
  ]);
  const kept = $derived(app.place.remember<{ tab?: string }>(`embedding ${name}`, {}));
  const tab = $derived(kept.tab ?? tabs[0]);

  const ON_DELETING =
    'Models and experiments that were trained with it keep their own copy, and go on working.';
  const confirmDelete = (): void => confirmDeletion(app, 'embedding', name, ON_DELETING);
</script>

<div class="stack tight">
  <div class="row">
    <h2 class="grow clip">{name}</h2>
    {#if tunable}<button onclick={() => dialogs.show(TuneDialog, { base: name })}>Tune…</button>{/if}
    <button onclick={() => dialogs.show(ExportDialog, { embedding })}>Export…</button>
    {#if !embedding.builtIn}<MoreMenu
        label="More for this embedding"
        items={[{ text: 'Delete embedding…', run: confirmDelete }]}
      />{/if}
  </div>
  <p class="muted">
    {embedding.origin}{embedding.builtIn ? '' : ` Made ${dateAndTime(embedding.createdAt)}.`}
  </p>
</div>

<Figures
  figures={{
    Method: methodName(embedding),
    Width: count(embedding.width),
    Words: embedding.words === null ? 'Any, by spelling' : count(embedding.words),
  }}
/>

<Tabs.Root class="stack" bind:value={() => tab, (chosen) => (kept.tab = chosen)}>
  <Tabs.List class="tabs">
    {#each tabs as value (value)}<Tabs.Trigger {value}>{value}</Tabs.Trigger>{/each}
  </Tabs.List>
  <Tabs.Content class="stack" value={tab} tabindex={-1}>
    {#if tab === 'Similar words'}
      <Neighbours {name} />
    {:else if tab === 'Coverage'}
      <Coverage {name} />
    {:else if tab === 'Training'}
      <Curves curve={embedding.curve} />
    {:else}
      <Vectors {name} kind={embedding.kind} />
    {/if}
  </Tabs.Content>
</Tabs.Root>
