<!-- Groups of cues in their order, with their false cues and scope ends. -->
<script lang="ts" generics="Group extends { name: string; phrases: string[] }">
  import type { Snippet } from 'svelte';
  import type { CueSet } from '../../electron/contract/rules.ts';
  import { plural } from '../common/words.ts';
  import TextField from '../components/TextField.svelte';
  import PhrasesField from './PhrasesField.svelte';

  interface Props {
    set: CueSet<Group>;
    /** What a new group starts as. */
    blank: Group;
    nameOfMeaning: (group: Group) => string;
    /** The field that chooses what a group stands for. */
    meaning: Snippet<[Group]>;
    /** The fields that choose what a group's cues reach. */
    scope: Snippet<[Group]>;
    falseCueExample: string;
  }
  let { set = $bindable(), blank, nameOfMeaning, meaning, scope, falseCueExample }: Props = $props();
  let added = $state<Group>();

  function add(): void {
    set.cues.unshift(structuredClone(blank));
    added = set.cues[0];
  }

  function move(at: number, by: number): void {
    set.cues.splice(at + by, 0, ...set.cues.splice(at, 1));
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
      {@render scope(group)}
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
