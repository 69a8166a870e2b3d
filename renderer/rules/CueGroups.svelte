<script lang="ts">
  import { assertions } from '../../electron/contract/records.ts';
  import { assertionNames, type CueGroup, type Rules } from '../../electron/contract/rules.ts';
  import SelectField from '../components/SelectField.svelte';
  import GroupList from './GroupList.svelte';
  import PhraseHelp from './PhraseHelp.svelte';
  import CueSide from './CueSide.svelte';

  let { rules = $bindable() }: { rules: Rules } = $props();
  const blank: CueGroup = {
    name: 'Our own cues',
    assertion: 'absent',
    side: 'before',
    reach: 5,
    findingsOnly: false,
    phrases: [],
  };
</script>

<p class="muted">
  A cue gives its assertion to the entities near it in its sentence. Where several reach one, the higher group
  wins. <PhraseHelp />
</p>
<GroupList
  set={rules}
  {blank}
  nameOfMeaning={({ assertion }) => assertionNames[assertion]}
  falseCueExample="no increase in"
>
  {#snippet meaning(group)}
    <SelectField
      label="Assertion"
      options={assertions.map((own) => [own, assertionNames[own]])}
      bind:value={group.assertion}
    />
  {/snippet}
  {#snippet scope(group)}
    <CueSide bind:side={group.side} bind:reach={group.reach} />
    <label class="check">
      <input type="checkbox" bind:checked={group.findingsOnly} />Problems only: a negative test was still done
    </label>
  {/snippet}
</GroupList>
