<!-- The cues for status, or those for time, which differ only in what a group stands for. -->
<script lang="ts" generics="Group extends StatusGroup | TimeGroup">
  import type { Snippet } from 'svelte';
  import {
    entityKinds,
    MOST_REACH,
    type CueSet,
    type EntityKind,
    type StatusGroup,
    type TimeGroup,
  } from '../../electron/contract/rules.ts';
  import { plural } from '../common/words.ts';
  import NumberField from '../components/NumberField.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import PhrasesField from './PhrasesField.svelte';

  interface Props {
    set: CueSet<Group>;
    /** What a new group starts as. Its kinds are those that can be chosen. */
    blank: Group;
    nameOfMeaning: (group: Group) => string;
    /** The field that chooses what a group stands for. */
    meaning: Snippet<[Group]>;
    falseCueExample: string;
  }
  let { set = $bindable(), blank, nameOfMeaning, meaning, falseCueExample }: Props = $props();
  let added = $state<Group>();

  const KIND_NAMES: Record<EntityKind, string> = {
    problem: 'For problems',
    treatment: 'For drugs and treatments',
    test: 'For tests',
  };

  function add(): void {
    set.cues.unshift(structuredClone(blank));
    added = set.cues[0];
  }

  function move(at: number, by: number): void {
    set.cues.splice(at + by, 0, ...set.cues.splice(at, 1));
  }

  function choose(group: Group, kind: EntityKind, isChosen: boolean): void {
    group.kinds = entityKinds.filter((own) => (own === kind ? isChosen : group.kinds.includes(own)));
  }
</script>

<div><button onclick={add}>Add a group</button></div>
{#each set.cues as group, at (group)}
  <details open={group === added}>
    <summary>
      {group.name}
      <span class="muted">· {nameOfMeaning(group)} · {plural(group.phrases.length, 'phrase')}</span>
    </summary>
    <div class="stack">
      <div class="columns">
        <TextField label="Name" maxlength={100} bind:value={group.name} />
        {@render meaning(group)}
      </div>
      <div class="columns">
        <SelectField
          label="The cue stands"
          options={[
            ['before', 'Before the entity'],
            ['after', 'After the entity'],
            ['within', 'Within the entity'],
            ['heading', 'In the heading above it'],
          ]}
          bind:value={group.side}
        />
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
        {#each blank.kinds as kind (kind)}
          <label class="check">
            <input
              type="checkbox"
              bind:checked={() => group.kinds.includes(kind), (isChosen) => choose(group, kind, isChosen)}
            />{KIND_NAMES[kind]}
          </label>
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
