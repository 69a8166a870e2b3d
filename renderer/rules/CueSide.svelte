<!-- Where a group's cues stand, and how far they reach. -->
<script lang="ts">
  import { MOST_REACH, type StatusGroup } from '../../electron/contract/rules.ts';
  import NumberField from '../components/NumberField.svelte';
  import SelectField from '../components/SelectField.svelte';

  type Placement = Pick<StatusGroup, 'side' | 'reach'>;
  let {
    side = $bindable(),
    reach = $bindable(),
    inHeadings,
  }: Placement & { inHeadings?: boolean } = $props();
  const sides = [
    ['before', 'Before the entity'],
    ['after', 'After the entity'],
    ['within', 'Within the entity'],
    ['heading', 'In the heading above it'],
  ] as const;
  const options = $derived(sides.filter(([own]) => inHeadings || own !== 'heading'));
</script>

<div class="columns">
  <SelectField label="The cue stands" {options} bind:value={side} />
  {#if side === 'before' || side === 'after'}
    <NumberField
      label="Most words between"
      min={0}
      max={MOST_REACH}
      bind:value={() => reach, (typed) => (reach = typed ?? 0)}
    />
  {/if}
</div>
