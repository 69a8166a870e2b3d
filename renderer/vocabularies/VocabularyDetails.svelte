<script lang="ts">
  import { Tabs } from 'bits-ui';
  import type { VocabularySummary } from '../../electron/contract/concepts/vocabularies.ts';
  import { count, dateAndTime } from '../common/words.ts';
  import { confirmDeletion } from '../components/dialogs/confirm-deletion.ts';
  import Facts from '../components/Facts.svelte';
  import Figures from '../components/Figures.svelte';
  import MoreMenu from '../components/MoreMenu.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import ConceptBrowser from './ConceptBrowser.svelte';

  const ON_DELETING =
    'Entities that were linked to it are linked again, to their other vocabularies or else to the built-in one.';

  let { vocabulary }: { vocabulary: VocabularySummary } = $props();
  const app = getApp();
  const { name, importedAt, leftOut } = $derived(vocabulary);
  let tab = $state('Concepts');
  const listed = (items: string[]): string | null => items.join(', ') || null;
</script>

<div class="stack tight">
  <div class="row">
    <h2 class="grow clip">{name}</h2>
    {#if !vocabulary.builtIn}<MoreMenu
        label="More for this vocabulary"
        items={[
          { text: 'Delete vocabulary…', run: () => confirmDeletion(app, 'vocabulary', name, ON_DELETING) },
        ]}
      />{/if}
  </div>
  <p class="muted">{vocabulary.description}.{importedAt ? ` Imported ${dateAndTime(importedAt)}.` : ''}</p>
</div>

<Tabs.Root class="stack" bind:value={tab}>
  <Tabs.List class="tabs">
    {#each ['Concepts', 'Contents'] as value (value)}<Tabs.Trigger {value}>{value}</Tabs.Trigger>{/each}
  </Tabs.List>
  <Tabs.Content class="stack" value={tab} tabindex={-1}>
    {#if tab === 'Concepts'}
      <ConceptBrowser {name} />
    {:else}
      <Figures
        figures={{
          Concepts: count(vocabulary.concepts),
          Names: count(vocabulary.names),
          'Links to parents': count(vocabulary.links),
        }}
      />
      <Facts
        facts={{
          'Codes in': listed(vocabulary.systems) ?? 'No standard system',
          Sources: listed(vocabulary.sources),
          Languages: listed(vocabulary.languages),
        }}
      />
      {#each vocabulary.warnings as text (text)}<Notice kind="warning" {text} />{/each}
      {#if leftOut.length > 0}
        <table>
          <thead><tr><th>Left out of the import</th><th class="number">Number</th></tr></thead>
          <tbody>
            {#each leftOut as line (line.reason)}
              <tr><td>{line.reason}</td><td class="number">{count(line.count)}</td></tr>
            {/each}
          </tbody>
        </table>
      {/if}
    {/if}
  </Tabs.Content>
</Tabs.Root>
