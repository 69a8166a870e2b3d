<script lang="ts">
  import { entityKinds, timeNames, type Rules, type TimeGroup } from '../../electron/contract/rules.ts';
  import SelectField from '../components/SelectField.svelte';
  import PhraseHelp from './PhraseHelp.svelte';
  import ScopedGroups from './ScopedGroups.svelte';

  let { set = $bindable() }: { set: Rules['time'] } = $props();
  const blank: TimeGroup = {
    name: 'Our own cues',
    historical: true,
    side: 'before',
    reach: 4,
    kinds: [...entityKinds],
    phrases: [],
  };
</script>

<p class="muted">
  A cue says whether the entities beside it lie before this episode of care. Where two reach one, the higher
  group wins. Where none does, a built-in classifier decides. <PhraseHelp />
</p>
<ScopedGroups
  bind:set
  {blank}
  nameOfMeaning={({ historical }) => (historical ? timeNames.historical : timeNames.current)}
  falseCueExample="history of present illness"
>
  {#snippet meaning(group)}
    <SelectField
      label="Time"
      options={[
        [true, timeNames.historical],
        [false, timeNames.current],
      ]}
      bind:value={group.historical}
    />
  {/snippet}
</ScopedGroups>
