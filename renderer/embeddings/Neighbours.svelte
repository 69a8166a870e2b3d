<script lang="ts">
  import { kindFacts } from '../../electron/contract/learning/embedding-kinds.ts';
  import { namesOf } from '../common/choices.ts';
  import SelectField from '../components/fields/SelectField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import NeighbourList from './NeighbourList.svelte';

  let { name }: { name: string } = $props();
  const app = getApp();
  const others = $derived(
    app.embeddings.filter((other) => kindFacts[other.kind].vocabulary && other.name !== name),
  );
  const kept = app.place.remember('similar words', { word: 'pain' });
  let chosen = $state<string>();
  const other = $derived(chosen ?? others.at(-1)?.name);
</script>

<div class="columns">
  <TextField label="Word" maxlength={200} bind:value={kept.word} />
  {#if other}<SelectField
      label="Compare with"
      options={namesOf(others)}
      bind:value={() => other, (value) => (chosen = value)}
    />{:else}<span></span>{/if}
</div>
<div class="columns">
  <NeighbourList {name} bind:word={kept.word} />
  {#if other}
    <NeighbourList name={other} bind:word={kept.word} />
  {:else}
    <p class="muted">Train or import more word vectors to compare two side by side.</p>
  {/if}
</div>
