<!-- A group's lists of criteria, any of which can hold further groups. -->
<script lang="ts">
  import {
    isCriterion,
    lists,
    type Criterion,
    type Group,
    type List,
    type Part,
  } from '../../electron/contract/cohorts/definition.ts';
  import RemoveButton from '../components/RemoveButton.svelte';
  import ConceptPicker from './ConceptPicker.svelte';
  import CriterionCard from './CriterionCard.svelte';

  const TITLES: Record<List, string> = { all: 'All of', any: 'At least one of', none: 'None of' };
  const HINTS: Record<List, string> = {
    all: 'Type a problem, a drug or a test',
    any: 'Type one of several alternatives',
    none: 'Type something that rules a patient out',
  };

  let { value = $bindable() }: { value: Group } = $props();
  const elements = new WeakMap<Part[], HTMLElement>();

  function remove(parts: Part[], at: number): void {
    [...elements.get(parts)!.querySelectorAll<HTMLElement>('[role=combobox]')].at(-1)?.focus();
    parts.splice(at, 1);
  }
</script>

{@render editor(value)}

<!-- The cohort itself has no `onremove`. -->
{#snippet editor(group: Group, onremove?: () => void)}
  {const shown = $derived(lists.filter((list) => group[list]))}
  <div class={['stack', { nested: onremove }]}>
    {#each shown as list (list)}
      {const parts = $derived(group[list]!)}
      <div
        class="stack tight"
        role="group"
        aria-label={TITLES[list]}
        {@attach (element) => void elements.set(parts, element)}
      >
        <div class="row title">
          <strong class="grow">{TITLES[list]}</strong>
          <button
            class="quiet small"
            title="A group can hold alternatives, or things that must come together"
            onclick={() => parts.push({ [list === 'any' ? 'all' : 'any']: [] })}
          >
            Add a group
          </button>
          {#if onremove && list === shown[0]}<RemoveButton
              label="Remove the group"
              title="Remove the group"
              onclick={onremove}
            />{/if}
        </div>
        {#each parts as part, at (part)}
          {#if isCriterion(part)}
            <CriterionCard
              bind:criterion={() => part, (own: Criterion) => (parts[at] = own)}
              onremove={() => remove(parts, at)}
            />
          {:else}
            {@render editor(part, () => remove(parts, at))}
          {/if}
        {/each}
        <ConceptPicker
          label="Add to “{TITLES[list]}”"
          placeholder={HINTS[list]}
          onpick={(event) => parts.push(event)}
        />
      </div>
    {/each}
    {#if shown.length < lists.length}
      <div class="row wrap">
        {#each lists.filter((list) => !group[list]) as list (list)}
          <button class="link small" onclick={() => (group[list] = [])}>Add “{TITLES[list]}”</button>
        {/each}
      </div>
    {/if}
  </div>
{/snippet}

<style>
  .nested {
    gap: 6px;
    padding: 2px 0 4px 10px;
    border-left: 3px solid var(--field-line);
  }
  .title {
    gap: 0;
  }
  .title .quiet {
    height: 24px;
  }
</style>
