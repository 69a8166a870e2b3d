<!-- The groups of cues for one fact, in their order, with their false cues and scope ends. -->
<script lang="ts">
  import type { Fact } from '../../electron/contract/corrections.ts';
  import { entityKinds, MOST_REACH, type CueSet, type EntityKind } from '../../electron/contract/rules.ts';
  import { plural } from '../common/words.ts';
  import Checkbox from '../components/fields/Checkbox.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { factChoices, factNames } from '../reader/fact-words.ts';
  import { cueEditors, type AnyGroup } from './cue-editors.ts';
  import PhrasesField from './PhrasesField.svelte';

  const SIDES = [
    ['before', 'Before the entity'],
    ['after', 'After the entity'],
    ['within', 'Within the entity'],
    ['heading', 'In the heading above it'],
  ] as const;
  const KIND_NAMES = { problem: 'For problems', treatment: 'For drugs and treatments', test: 'For tests' };

  let { fact, set = $bindable() }: { fact: Fact; set: CueSet<AnyGroup> } = $props();
  const { introduction, falseCueExample, blank } = $derived(cueEditors[fact]);
  const sides = $derived(SIDES.filter(([side]) => side !== 'heading' || fact !== 'assertion'));
  let added = $state<AnyGroup>();

  function add(): void {
    set.cues.unshift({ name: 'Our own cues', ...structuredClone(blank), phrases: [] });
    added = set.cues[0];
  }

  function move(at: number, by: number): void {
    set.cues.splice(at + by, 0, ...set.cues.splice(at, 1));
  }

  function choose(group: AnyGroup, kind: EntityKind, isChosen: boolean): void {
    group.kinds = entityKinds.filter((own) => (own === kind ? isChosen : group.kinds!.includes(own)));
  }
</script>

<p class="muted">
  {introduction} Write a phrase on each line: <code>{'{is|was} ruled out'}</code> stands for two,
  <code>*ing</code>
  for any word that ends so, and <code>^</code> and <code>$</code> for the start and the end of the sentence.
</p>
<div><button onclick={add}>Add a group</button></div>
{#each set.cues as group, at (group)}
  {const meaning = $derived(factChoices[fact].find(([value]) => value === group[fact])?.[1])}
  <details open={group === added}>
    <summary>
      {group.name}
      <span class="muted">· {meaning} · {plural(group.phrases.length, 'phrase')}</span>
    </summary>
    <div class="stack">
      <div class="columns">
        <TextField label="Name" maxlength={100} bind:value={group.name} />
        <SelectField label={factNames[fact]} options={factChoices[fact]} bind:value={group[fact]} />
      </div>
      <div class="columns">
        <SelectField label="The cue stands" options={sides} bind:value={group.side} />
        {#if group.side === 'before' || group.side === 'after'}
          <NumberField
            label="Most words between"
            min={0}
            max={MOST_REACH}
            bind:value={() => group.reach, (reach) => (group.reach = reach ?? 0)}
          />
        {/if}
      </div>
      <div class="row">
        {#each blank.kinds ?? [] as kind (kind)}
          <Checkbox
            label={KIND_NAMES[kind]}
            bind:checked={() => group.kinds!.includes(kind), (isChosen) => choose(group, kind, !!isChosen)}
          />
        {:else}
          <Checkbox label="Problems only: a negative test was still done" bind:checked={group.findingsOnly} />
        {/each}
      </div>
      <PhrasesField label="Phrases" rows={10} bind:value={group.phrases} />
      <div class="row">
        <button disabled={at === 0} onclick={() => move(at, -1)}>Move up</button>
        <button disabled={at === set.cues.length - 1} onclick={() => move(at, 1)}>Move down</button>
        <button onclick={() => set.cues.splice(at, 1)}>Remove this group</button>
      </div>
    </div>
  </details>
{/each}
<PhrasesField
  label="False cues"
  hint="Phrases that hold a cue and do not mean it, such as “{falseCueExample}”."
  bind:value={set.falseCues}
/>
<PhrasesField
  label="Scope ends"
  hint="Words past which no cue reaches, such as “but”."
  bind:value={set.scopeEnds}
/>
