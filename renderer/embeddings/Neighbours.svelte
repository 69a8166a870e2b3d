<script lang="ts">
  import { kindFacts } from '../../electron/contract/learning/embedding-kinds.ts';
  import { namesOf } from '../common/choices.ts';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { keepChoices } from '../state/keep-choices.svelte.ts';
  import NeighbourList from './NeighbourList.svelte';

  let { name }: { name: string } = $props();
  const app = getApp();
  const others = $derived(
    app.embeddings.filter((other) => kindFacts[other.kind].vocabulary && other.name !== name),
  );
  let word = $state('pain');
  keepChoices(
    'similar words',
    () => word,
    (kept) => (word = kept),
  );
  let chosen = $state<string>();
  const other = $derived(chosen ?? others.at(-1)?.name);
</script>

<div class="columns">
  <TextField label="Word" maxlength={200} bind:value={word} />
  {#if other}<SelectField
      label="Compare with"
      options={namesOf(others)}
      bind:value={() => other, (value) => (chosen = value)}
    />{:else}<span></span>{/if}
</div>
<div class="columns">
  <NeighbourList {name} bind:word />
  {#if other}
    <NeighbourList name={other} bind:word />
  {:else}
    <p class="muted">Train or import more word vectors to compare two side by side.</p>
  {/if}
</div>
