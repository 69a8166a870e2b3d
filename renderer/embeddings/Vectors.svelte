<script lang="ts">
  import { kindFacts, type KindName } from '../../electron/contract/learning/embedding-kinds.ts';
  import Notice from '../components/Notice.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';

  let { name, kind }: { name: string; kind: KindName } = $props();
  const kept = getApp().place.remember('vectors', {
    text: 'no chest pain',
    state: 'primed' as 'primed' | 'zero',
  });
  const shown = new Query('embeddings.show', () => (kept.text.trim() ? { name, ...kept } : null), {
    delayMs: 400,
    lasting: true,
  });
</script>

<div class="columns">
  <TextField
    label="Text"
    hint="Split at spaces, and looked up exactly as typed."
    maxlength={500}
    bind:value={kept.text}
  />
  {#if kindFacts[kind].primed}
    <SelectField
      label="Starting state"
      options={{ primed: 'Primed, as in tagging', zero: 'Zero' }}
      bind:value={kept.state}
    />
  {/if}
</div>
{#if shown.loading}<progress aria-label="Computing vectors"></progress>{/if}
<Notice text={shown.error} />
{#each shown.value?.layers ?? [] as vectors, layer (layer)}
  <table>
    <thead><tr><th>Word</th><th>{kindFacts[kind].contextual ? `Layer ${layer}` : 'Vector'}</th></tr></thead>
    <tbody>
      {#each vectors as vector, index (index)}
        {const token = $derived(shown.value?.tokens[index])}
        <tr>
          <th scope="row" class="clip">{token}</th>
          <td>
            <input
              readonly
              aria-label="Vector of {token}"
              value={vector.map((value) => value.toFixed(4)).join(' ')}
            />
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{/each}

<style>
  table {
    table-layout: fixed;
  }
  th:first-child {
    width: 140px;
  }
  td input[readonly] {
    width: 100%;
    height: 20px;
    padding: 0;
    border: 0;
    font: 12px monospace;
  }
</style>
