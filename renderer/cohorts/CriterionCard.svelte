<!-- An event, with how often it must be noted and how near it must lie to another. -->
<script lang="ts">
  import {
    directions,
    otherEventOf,
    type ClinicalEvent,
    type Criterion,
  } from '../../electron/contract/cohorts/definition.ts';
  import { countsOf, directionNames, withinText } from '../../electron/contract/cohorts/wording.ts';
  import NumberField from '../components/fields/NumberField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { getBuilder } from './builder-context.ts';
  import ConceptPicker from './ConceptPicker.svelte';
  import EventCard from './EventCard.svelte';

  const USUAL_DAYS = 30;

  let { criterion = $bindable(), onremove }: { criterion: Criterion; onremove: () => void } = $props();
  const builder = getBuilder();
  const other = $derived(criterion.within && otherEventOf(criterion.within));
  const further = $derived([
    ...countsOf(criterion),
    ...(other ? [withinText(criterion.within!, other.direction, 'another event')] : []),
  ]);

  function setOther(event: ClinicalEvent, direction = other?.direction ?? 'after'): void {
    const { days = USUAL_DAYS, minDays } = criterion.within ?? {};
    criterion.within = { days, minDays, [direction]: event };
  }
</script>

<EventCard bind:event={criterion} isTimed={other !== undefined} {further} {onremove}>
  <div class="columns">
    <NumberField label="Minimum notes" placeholder="1" bind:value={criterion.minNotes} />
    <NumberField label="Minimum mentions" placeholder="1" bind:value={criterion.minMentions} />
  </div>
  {#if builder.facets?.hasDates || other}
    <fieldset class="stack tight">
      <legend>Near another event</legend>
      {#if other && criterion.within}
        {const within = $derived(criterion.within)}
        <div class="row">
          <input
            type="number"
            min="0"
            placeholder="0"
            aria-label="Fewest days"
            bind:value={() => within.minDays, (days) => (within.minDays = days ?? undefined)}
          />
          to
          <input
            type="number"
            min="0"
            aria-label="Most days"
            bind:value={() => within.days, (days) => (within.days = days ?? within.days)}
          />
          days
          <select
            class="grow"
            aria-label="Before or after"
            bind:value={() => other.direction, (own) => setOther(other.event, own)}
          >
            {#each directions as own (own)}<option value={own}>{directionNames[own]}</option>{/each}
          </select>
        </div>
        <EventCard
          bind:event={() => other.event, (own) => setOther(own)}
          isTimed
          onremove={() => (criterion.within = undefined)}
        />
      {:else}
        <ConceptPicker
          label="The other event"
          placeholder="Count days from…"
          onpick={(event) => setOther(event)}
        />
      {/if}
    </fieldset>
  {/if}
  <TextField
    label="Name in the chart and the export"
    placeholder="Described in words"
    required={false}
    maxlength={100}
    bind:value={() => criterion.name ?? '', (name) => (criterion.name = name.trim() ? name : undefined)}
  />
</EventCard>

<style>
  input {
    width: 64px;
  }
</style>
