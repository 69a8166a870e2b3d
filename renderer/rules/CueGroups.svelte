<script lang="ts">
  import { assertions } from '../../electron/contract/records.ts';
  import { assertionNames, MOST_REACH, type CueGroup, type Rules } from '../../electron/contract/rules.ts';
  import NumberField from '../components/NumberField.svelte';
  import SelectField from '../components/SelectField.svelte';
  import GroupList from './GroupList.svelte';
  import PhraseHelp from './PhraseHelp.svelte';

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
      <input type="checkbox" bind:checked={group.findingsOnly} />Problems only: a negative test was still done
    </label>
  {/snippet}
</GroupList>
