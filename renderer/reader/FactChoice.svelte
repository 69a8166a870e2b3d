<!-- One fact of an entity, what decided it, and a way to correct it. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import type { CarriedCorrection, Fact, FactValue } from '../../electron/contract/corrections.ts';
  import type { Span } from '../../electron/contract/records.ts';
  import { causeOf, factChoices, factNames, sourceOf, valueOf } from './fact-words.ts';

  interface Props {
    text: string;
    span: Span;
    fact: Fact;
    isRead: boolean;
    carried?: CarriedCorrection;
    /** Null takes the correction back. Answers whether it was saved. */
    oncorrect: (value: FactValue | null) => Promise<boolean>;
  }
  let { text, span, fact, isRead, carried, oncorrect }: Props = $props();
  let menu: HTMLSelectElement;
  const name = $derived(factNames[fact]);
  const value = $derived(valueOf(span, fact, isRead));
  const cause = $derived(value === undefined ? 'Not read by the rules' : causeOf(text, span, fact, carried));
  const undo = $derived(fact === 'assertion' ? 'Undo correction' : `Undo ${name.toLowerCase()} correction`);

  async function correct(chosen: FactValue | null): Promise<void> {
    menu.focus();
    if (!(await oncorrect(chosen)) && menu) menu.value = String(value ?? '');
  }
</script>

<div class="grow">
  <div class="row">
    <select
      class="grow"
      aria-label="{name} of this entity"
      bind:this={menu}
      value={String(value ?? '')}
      onchange={({ currentTarget }) =>
        correct(factChoices[fact].find(([own]) => String(own) === currentTarget.value)![0])}
    >
      {#if value === undefined}<option value="" disabled>No {name.toLowerCase()}</option>{/if}
      {#each factChoices[fact] as [own, words] (own)}<option value={String(own)}>{words}</option>{/each}
    </select>
    {#if sourceOf(span, fact) === 'person'}
      <button class="icon" aria-label={undo} title={undo} onclick={() => correct(null)}>
        <Undo2 size={15} />
      </button>
    {:else if carried?.isDisputed && value !== undefined}
      {const keep = $derived(`Keep this ${name.toLowerCase()}`)}
      <button class="icon" aria-label={keep} title={keep} onclick={() => correct(value)}>
        <Check size={15} />
      </button>
    {/if}
  </div>
  <p class="clip muted small" title={cause}><strong>{name}</strong> · {cause}</p>
</div>

<style>
  .row {
    gap: 2px;
  }
  p {
    margin-top: 2px;
  }
</style>
