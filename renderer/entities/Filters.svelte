<script lang="ts">
  import { confidenceSteps, type EntityFacets, type EntityFilter } from '../../electron/contract/entities.ts';
  import { assertions, type Assertion } from '../../electron/contract/records.ts';
  import { assertionNames } from '../../electron/contract/rules.ts';
  import SearchBox from '../components/SearchBox.svelte';

  interface Props {
    filter: EntityFilter;
    facets: EntityFacets | undefined;
    /** Whether the layer's entities have a confidence. */
    scored: boolean;
    /** Given while there is anything to clear. */
    onclear?: () => void;
  }
  let { filter = $bindable(), facets, scored, onclear }: Props = $props();

  const change = (part: EntityFilter): EntityFilter => (filter = { ...filter, ...part });
  const listOf = <Value extends string>(value: Value | ''): Value[] | undefined =>
    value ? [value] : undefined;
  /** While a year is being typed, the field can hold one that the engine would refuse. */
  const dayOf = (typed: string | undefined): string | undefined =>
    /^\d{4}-/.test(typed ?? '') ? typed : undefined;

  function chooseSection(choice: string): void {
    const [sign, name] = [choice[0], choice.slice(1)];
    change({ sections: sign === '+' ? [name] : undefined, notSections: sign === '-' ? [name] : undefined });
  }
</script>

<div class="row wrap">
  <SearchBox
    label="Filter by text"
    bind:value={() => String(filter.text ?? ''), (text) => change({ text: text || undefined })}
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
  {#if scored}
    <select
      aria-label="Confidence"
      bind:value={() => filter.minConfidence ?? 0, (share) => change({ minConfidence: share || undefined })}
    >
      <option value={0}>Any confidence</option>
      {#each confidenceSteps as share (share)}<option value={share}>
          At least {Math.round(share * 100)}%
        </option>{/each}
    </select>
  {/if}
  {#if onclear}<button class="quiet" onclick={onclear}>Clear filters</button>{/if}
</div>
{#if facets && (facets.types.length > 0 || facets.hasDates || facets.hasPatients)}
  <div class="row wrap">
    {#if facets.types.length > 0}
      <select
        aria-label="Note type"
        bind:value={() => filter.types?.[0] ?? '', (type) => change({ types: listOf(type) })}
      >
        <option value="">Any note type</option>
        {#each facets.types as type (type)}<option value={type}>{type}</option>{/each}
      </select>
    {/if}
    {#if facets.hasDates}
      <label class="row muted">
        From <input
          type="date"
          max="9999-12-31"
          bind:value={() => filter.from ?? '', (day) => change({ from: dayOf(day) })}
        />
      </label>
      <label class="row muted">
        To <input
          type="date"
          max="9999-12-31"
          bind:value={() => filter.to ?? '', (day) => change({ to: dayOf(day) })}
        />
      </label>
    {/if}
    {#if facets.hasPatients}
      <input
        class="patient"
        aria-label="Patient id"
        placeholder="Patient id"
        autocomplete="off"
        bind:value={() => filter.patient ?? '', (id) => change({ patient: id.trim() || undefined })}
      />
    {/if}
  </div>
{/if}

<style>
  .row :global(.search) {
    min-width: 150px;
  }
  select {
    max-width: 180px;
  }
  .patient {
    width: 120px;
  }
</style>
