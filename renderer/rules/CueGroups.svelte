<script lang="ts">
  import { assertions } from '../../electron/contract/records.ts';
  import { assertionNames, MOST_REACH, type CueGroup, type Rules } from '../../electron/contract/rules.ts';
  import { plural } from '../common/words.ts';
  import NumberField from '../components/NumberField.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import PhraseHelp from './PhraseHelp.svelte';
  import PhrasesField from './PhrasesField.svelte';

  let { rules = $bindable() }: { rules: Rules } = $props();
  let added = $state<CueGroup>();

  function add(): void {
    rules.cues.unshift({
      name: 'Our own cues',
      assertion: 'absent',
      side: 'before',
      reach: 5,
      findingsOnly: false,
      phrases: [],
    });
    added = rules.cues[0];
  }

  function move(at: number, by: number): void {
    rules.cues.splice(at + by, 0, ...rules.cues.splice(at, 1));
  }
</script>

<p class="muted">
  A cue gives its assertion to the entities near it in its sentence. Where several reach one, the higher group
  wins. <PhraseHelp />
</p>
<div><button onclick={add}>Add a group</button></div>
{#each rules.cues as group, at (group)}
  <details open={group === added}>
    <summary>
      {group.name}
      <span class="muted">
        · {assertionNames[group.assertion]} · {plural(group.phrases.length, 'phrase')}
      </span>
    </summary>
    <div class="stack">
      <div class="columns">
        <TextField label="Name" maxlength={100} bind:value={group.name} />
        <SelectField
          label="Assertion"
          options={assertions.map((own) => [own, assertionNames[own]])}
          bind:value={group.assertion}
        />
      </div>
      <div class="columns">
        <SelectField
          label="The cue stands"
          options={[
            ['before', 'Before the entity'],
            ['after', 'After the entity'],
            ['within', 'Within the entity'],
          ]}
          bind:value={group.side}
        />
        <NumberField
          label="Most words between"
          min={0}
          max={MOST_REACH}
          bind:value={() => group.reach, (reach) => (group.reach = reach ?? 0)}
        />
      </div>
      <label class="check">
        <input type="checkbox" bind:checked={group.findingsOnly} />Problems only: a negative test was still
        done
      </label>
      <PhrasesField label="Phrases" rows={10} bind:value={group.phrases} />
      <div class="row">
        <button disabled={at === 0} onclick={() => move(at, -1)}>Move up</button>
        <button disabled={at === rules.cues.length - 1} onclick={() => move(at, 1)}>Move down</button>
        <button onclick={() => rules.cues.splice(at, 1)}>Remove this group</button>
      </div>
    </div>
  </details>
{/each}
<PhrasesField
  label="False cues"
  hint="Phrases that hold a cue and do not mean it, such as “no increase in”."
  bind:value={rules.falseCues}
/>
<PhrasesField
  label="Scope ends"
  hint="Words past which no cue reaches, such as “but”."
  bind:value={rules.scopeEnds}
/>
