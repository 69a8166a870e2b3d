<!-- The cues for status, or those for time, which differ only in what a group stands for. -->
<script lang="ts" generics="Group extends StatusGroup | TimeGroup">
  import type { Snippet } from 'svelte';
  import {
    entityKinds,
    type CueSet,
    type EntityKind,
    type StatusGroup,
    type TimeGroup,
  } from '../../electron/contract/rules.ts';
  import GroupList from './GroupList.svelte';
  import CueSide from './CueSide.svelte';

  interface Props {
    set: CueSet<Group>;
    /** What a new group starts as. Its kinds are those that can be chosen. */
    blank: Group;
    nameOfMeaning: (group: Group) => string;
    meaning: Snippet<[Group]>;
    falseCueExample: string;
  }
  let { set = $bindable(), blank, ...rest }: Props = $props();

  const KIND_NAMES: Record<EntityKind, string> = {
    problem: 'For problems',
    treatment: 'For drugs and treatments',
    test: 'For tests',
  };

  function choose(group: Group, kind: EntityKind, isChosen: boolean): void {
    group.kinds = entityKinds.filter((own) => (own === kind ? isChosen : group.kinds.includes(own)));
  }
</script>

<GroupList bind:set {blank} {...rest}>
  {#snippet scope(group)}
    <CueSide inHeadings bind:side={group.side} bind:reach={group.reach} />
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
  {/snippet}
</GroupList>
