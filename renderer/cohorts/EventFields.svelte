<!-- Which mentions of a concept count. -->
<script lang="ts">
  import type { ClinicalEvent } from '../../electron/contract/cohorts/definition.ts';
  import { assertions, statuses, statusNames } from '../../electron/contract/records.ts';
  import { assertionNames } from '../../electron/contract/rules.ts';
  import Field from '../components/fields/Field.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import { getBuilder } from './builder-context.ts';

  interface Props {
    event: ClinicalEvent;
    hasStatus: boolean;
    /** Days are counted from it or to it, so by default its history does not count. */
    isTimed: boolean;
  }
  let { event = $bindable(), hasStatus, isTimed }: Props = $props();
  const builder = getBuilder();

  /** Undefined for the default alone, which is also what is left when nothing is ticked. */
  function ticked<Value>(
    all: readonly Value[],
    now: Value[] | undefined,
    value: Value,
    isOn: boolean,
  ): Value[] | undefined {
    const next = all.filter((own) => (own === value ? isOn : (now ?? [all[0]]).includes(own)));
    return next.some((own) => own !== all[0]) ? next : undefined;
  }

  type Choice = [json: string, text: string];
  const placeChoice = ({ section, notSection }: Partial<ClinicalEvent>): Choice => [
    JSON.stringify({ section, notSection }),
    [section && `In ${section.join(' or ')}`, notSection && `Not in ${notSection.join(' or ')}`]
      .filter(Boolean)
      .join(', ') || 'Any section',
  ];
  const typeChoice = (type?: string[]): Choice => [
    JSON.stringify({ type }),
    type?.join(' or ') ?? 'Any type',
  ];
  /** A file can name several, which then stand as one choice. */
  const distinct = (choices: Choice[]): Choice[] => Object.entries(Object.fromEntries(choices));

  const sections = $derived(builder.facets?.sections ?? []);
  const places = $derived(
    distinct(
      [
        {},
        event,
        ...sections.map((own) => ({ section: [own] })),
        ...sections.map((own) => ({ notSection: [own] })),
      ].map(placeChoice),
    ),
  );
  const types = $derived(
    distinct([undefined, event.type, ...(builder.facets?.types ?? []).map((own) => [own])].map(typeChoice)),
  );
  const usualTime = $derived(isTimed ? false : 'any');
</script>

<fieldset>
  <legend>Count what is</legend>
  <div class="choices">
    {#each assertions as own (own)}
      <label class="check">
        <input
          type="checkbox"
          disabled={own === 'present' && !event.assertion}
          bind:checked={
            () => (event.assertion ?? ['present']).includes(own),
            (isOn) => (event.assertion = ticked(assertions, event.assertion, own, isOn))
          }
        />{assertionNames[own]}
      </label>
    {/each}
  </div>
</fieldset>
{#if hasStatus || event.status}
  <fieldset>
    <legend>With the status</legend>
    <div class="choices">
      {#each statuses as own (own)}
        <label class="check">
          <input
            type="checkbox"
            disabled={own === 'active' && !event.status}
            bind:checked={
              () => (event.status ?? ['active']).includes(own),
              (isOn) => (event.status = ticked(statuses, event.status, own, isOn))
            }
          />{statusNames[own]}
        </label>
      {/each}
    </div>
  </fieldset>
{/if}
<div class="columns">
  <SelectField
    label="Time"
    options={[
      ['any', 'Any time'],
      [false, 'This episode'],
      [true, 'Historical'],
    ] satisfies [ClinicalEvent['historical'], string][]}
    bind:value={
      () => event.historical ?? usualTime, (own) => (event.historical = own === usualTime ? undefined : own)
    }
  />
  <SelectField
    label="Section"
    options={places}
    bind:value={
      () => placeChoice(event)[0],
      (json) => Object.assign(event, { section: undefined, notSection: undefined }, JSON.parse(json))
    }
  />
</div>
{#if types.length > 1}
  <SelectField
    label="Note type"
    options={types}
    bind:value={() => typeChoice(event.type)[0], (json) => (event.type = JSON.parse(json).type)}
  />
{/if}
{#if builder.facets?.hasDates || event.from || event.to}
  <div class="columns">
    {#each ['from', 'to'] as const as end (end)}
      <Field label={end === 'from' ? 'Notes from' : 'Notes up to'}>
        {#snippet children(control)}
          <input
            {...control}
            type="date"
            max="9999-12-31"
            bind:value={() => event[end] ?? '', (day) => (event[end] = /^\d{4}-/.test(day) ? day : undefined)}
          />
        {/snippet}
      </Field>
    {/each}
  </div>
{/if}

<style>
  .choices {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(108px, 1fr));
    gap: 4px;
  }
  .choices label {
    gap: 5px;
    white-space: nowrap;
  }
</style>
