<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { EntityFacets } from '../../electron/contract/entities.ts';
  import { assertions, statusNames, type Assertion, type Status } from '../../electron/contract/records.ts';
  import { assertionNames } from '../../electron/contract/rules.ts';
  import SearchBox from '../components/fields/SearchBox.svelte';
  import Checkbox from '../components/fields/Checkbox.svelte';
  import { typedFor, type TypedFilter } from './typed-filter.ts';

  const THRESHOLDS = [0.5, 0.7, 0.8, 0.9, 0.95, 0.99];

  interface Props {
    filter: TypedFilter;
    facets: EntityFacets | undefined;
    /** Whether the layer's entities have a confidence. */
    scored: boolean;
    /** Given while there is anything to clear. */
    onclear?: () => void;
  }
  let { filter = $bindable(), facets, scored, onclear }: Props = $props();
  const headingsId = $props.id();

  const change = (part: TypedFilter): TypedFilter => (filter = { ...filter, ...part });
  const listOf = <Value extends string>(value: Value | ''): Value[] | undefined =>
    value ? [value] : undefined;
  /** While a year is being typed, the field can hold one that the engine would refuse. */
  const dayOf = (typed: string | undefined): string | undefined =>
    /^\d{4}-/.test(typed ?? '') ? typed : undefined;

  function chooseSection(choice: string): void {
    const sign = choice[0];
    const name = choice.slice(1);
    change({ sections: sign === '+' ? [name] : undefined, notSections: sign === '-' ? [name] : undefined });
  }
</script>

<div class="row wrap">
  <SearchBox
    label="Filter by text"
    placeholder="Names or whole words, as in: CHF, infarct*"
    bind:value={() => filter.text ?? '', (text) => change({ text: text || undefined })}
  />
  <select
    aria-label="Assertion"
    bind:value={
      () => filter.assertions?.[0] ?? '', (own: Assertion | '') => change({ assertions: listOf(own) })
    }
  >
    <option value="">Any assertion</option>
    {#each assertions as own (own)}<option value={own}>{assertionNames[own]}</option>{/each}
  </select>
  {#if facets?.statuses.length || filter.statuses}
    <select
      aria-label="Status"
      bind:value={() => filter.statuses?.[0] ?? '', (own: Status | '') => change({ statuses: listOf(own) })}
    >
      <option value="">Any status</option>
      {#each Object.entries(statusNames) as [own, name] (own)}<option value={own}>{name}</option>{/each}
    </select>
  {/if}
  {#if facets?.hasHistorical || filter.historical !== undefined}
    <select
      aria-label="Time"
      bind:value={() => filter.historical ?? null, (own) => change({ historical: own ?? undefined })}
    >
      <option value={null}>Any time</option>
      <option value={true}>Historical</option>
      <option value={false}>This episode</option>
    </select>
  {/if}
</div>
<div class="row wrap more">
  {#if facets?.sections.length}
    <select
      aria-label="Section"
      bind:value={
        () =>
          filter.sections ? `+${filter.sections[0]}` : filter.notSections ? `-${filter.notSections[0]}` : '',
        chooseSection
      }
    >
      <option value="">Any section</option>
      {#each facets.sections as name (name)}<option value="+{name}">In {name}</option>{/each}
      {#each facets.sections as name (name)}<option value="-{name}">Not in {name}</option>{/each}
    </select>
  {/if}
  {#if facets?.headings.length || filter.heading}
    <input
      class="heading"
      aria-label="Heading"
      placeholder="Under the heading…"
      autocomplete="off"
      maxlength="200"
      list={headingsId}
      bind:value={() => filter.heading ?? '', (heading) => change({ heading })}
    />
    <datalist id={headingsId}>
      {#each facets?.headings ?? [] as name (name)}<option value={typedFor(name)}></option>{/each}
    </datalist>
  {/if}
  {#if scored}
    <select
      aria-label="Confidence"
      bind:value={() => filter.minConfidence ?? 0, (share) => change({ minConfidence: share || undefined })}
    >
      <option value={0}>Any confidence</option>
      {#each THRESHOLDS as share (share)}<option value={share}>
          At least {Math.round(share * 100)}%
        </option>{/each}
    </select>
  {/if}
  {#if facets?.types.length}
    <select
      aria-label="Note type"
      bind:value={() => filter.types?.[0] ?? '', (type) => change({ types: listOf(type) })}
    >
      <option value="">Any note type</option>
      {#each facets.types as type (type)}<option value={type}>{type}</option>{/each}
    </select>
  {/if}
  {#each facets?.hasDates ? (['from', 'to'] as const) : [] as end (end)}
    <label class="row muted">
      {end === 'from' ? 'From' : 'To'}
      <input
        type="date"
        max="9999-12-31"
        bind:value={() => filter[end] ?? '', (day) => change({ [end]: dayOf(day) })}
      />
    </label>
  {/each}
  {#if facets?.hasPatients}
    <input
      class="patient"
      aria-label="Patient id"
      placeholder="Patient id"
      autocomplete="off"
      bind:value={() => filter.patient ?? '', (id) => change({ patient: id.trim() || undefined })}
    />
  {/if}
  {#if facets?.hasDoubtful || filter.doubtful}
    <Checkbox
      label="Only doubtful"
      bind:checked={() => filter.doubtful ?? false, (own) => change({ doubtful: own || undefined })}
    />
  {/if}
  {#if filter.concept}
    <button
      class="concept"
      aria-label="Stop filtering by the concept {filter.concept.name}"
      onclick={() => change({ concept: undefined })}
    >
      <span class="clip">Concept: {filter.concept.name}</span><X size={14} />
    </button>
  {/if}
  {#if onclear}<button class="quiet" onclick={onclear}>Clear filters</button>{/if}
</div>

<style>
  .row :global(.search) {
    min-width: 200px;
  }
  select {
    max-width: 180px;
  }
  .more:not(:has(*)) {
    display: none;
  }
  .concept {
    max-width: 300px;
  }
  .heading {
    width: 170px;
  }
  .patient {
    width: 120px;
  }
</style>
