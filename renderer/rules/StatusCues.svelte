<script lang="ts">
  import { statuses, statusNames } from '../../electron/contract/records.ts';
  import type { Rules, StatusGroup } from '../../electron/contract/rules.ts';
  import SelectField from '../components/SelectField.svelte';
  import PhraseHelp from './PhraseHelp.svelte';
  import ScopedGroups from './ScopedGroups.svelte';

  let { set = $bindable() }: { set: Rules['status'] } = $props();
  const blank: StatusGroup = {
    name: 'Our own cues',
    status: 'stopped',
    side: 'before',
    reach: 2,
    kinds: ['treatment', 'test'],
    phrases: [],
  };
</script>

<p class="muted">
  A cue gives its status to the drug, treatment or test beside it, and to the rest of that list. Where two
  reach one, the higher group wins. Where none does, a built-in classifier decides. <PhraseHelp />
</p>
<ScopedGroups
  bind:set
  {blank}
  nameOfMeaning={({ status }) => statusNames[status]}
  falseCueExample="stop date"
>
  {#snippet meaning(group)}
    <SelectField
      label="Status"
      options={statuses.map((own) => [own, statusNames[own]])}
      bind:value={group.status}
    />
  {/snippet}
</ScopedGroups>
