<script lang="ts">
  import { plural } from '../common/words.ts';
  import Checkbox from '../components/fields/Checkbox.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte.ts';

  let {
    vocabularies = $bindable(),
    matchTerms = $bindable(),
    hint,
    canMatch = true,
  }: { vocabularies: string[]; matchTerms: boolean; hint?: string; canMatch?: boolean } = $props();
  const list = new Query('vocabularies.list', () => ({}));
  /** Where two have as close a name the earlier wins, so the hospital's own come first. */
  const offered = $derived(list.latest?.toSorted((a, b) => Number(a.builtIn) - Number(b.builtIn)) ?? []);

  function toggle(toggled: string): void {
    const isChosen = (name: string): boolean => vocabularies.includes(name) !== (name === toggled);
    vocabularies = offered.map(({ name }) => name).filter(isChosen);
  }
</script>

<fieldset>
  <legend>Vocabularies</legend>
  <div class="stack tight">
    {#each offered as { name, concepts, builtIn } (name)}
      <label class="check">
        <input type="checkbox" checked={vocabularies.includes(name)} onchange={() => toggle(name)} />{name}
        <span class="muted">{plural(concepts, 'concept')}{builtIn ? ', built in' : ''}</span>
      </label>
    {/each}
    {#if list.error}<Notice kind="error" text={list.error} />{/if}
    {#if hint}<p class="muted small">{hint}</p>{/if}
  </div>
</fieldset>
{#if canMatch}
  <Checkbox
    label="Also find their names where the model marked nothing"
    hint="This finds more, and is more often wrong. It suits a short list of your own."
    bind:checked={matchTerms}
  />
{/if}
