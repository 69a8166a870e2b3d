<!-- The bounds on a test's result: a lower one, an upper one, or both. -->
<script lang="ts">
  import type { ClinicalEvent } from '../../electron/contract/cohorts/definition.ts';
  import { boundNames, type Bound } from '../../electron/contract/cohorts/wording.ts';
  import { unitName } from '../../electron/contract/concepts/values.ts';

  let {
    event = $bindable(),
    name,
    units,
  }: { event: ClinicalEvent; name: string; units: string[] } = $props();
  const SIDES: { side: string; bounds: Bound[] }[] = [
    { side: 'Lower', bounds: ['above', 'atLeast'] },
    { side: 'Upper', bounds: ['below', 'atMost'] },
  ];
  const chosen = $state(
    SIDES.map(({ bounds }) => bounds.find((own) => event[own] !== undefined) ?? bounds[0]),
  );
  const offered = $derived([...new Set([...units, ...(event.unit ? [event.unit] : [])])]);

  function change(at: number, bound: Bound, number: number | null | undefined): void {
    for (const own of SIDES[at].bounds) event[own] = own === bound ? (number ?? undefined) : undefined;
    chosen[at] = bound;
  }
</script>

<div class="row wrap" role="group" aria-label="Result of {name}">
  {#each SIDES as { side, bounds }, at (side)}
    <span class="row">
      <select
        aria-label="Kind of {side.toLowerCase()} bound"
        bind:value={() => chosen[at], (own) => change(at, own, event[chosen[at]])}
      >
        {#each bounds as bound (bound)}<option value={bound}>{boundNames[bound]}</option>{/each}
      </select>
      <input
        type="number"
        step="any"
        placeholder="any"
        aria-label="{side} bound"
        bind:value={() => event[chosen[at]], (number) => change(at, chosen[at], number)}
      />
    </span>
  {/each}
  {#if offered.length > 1}
    <select aria-label="Unit" bind:value={() => event.unit ?? offered[0], (unit) => (event.unit = unit)}>
      {#each offered as unit (unit)}<option value={unit}>{unitName(unit) || 'no unit'}</option>{/each}
    </select>
  {:else if offered.length === 1}
    <span>{unitName(offered[0])}</span>
  {:else}
    <input
      aria-label="Unit"
      placeholder="unit"
      maxlength="50"
      onchange={({ currentTarget }) => (event.unit = currentTarget.value || undefined)}
    />
  {/if}
</div>

<style>
  .row {
    gap: 4px;
  }
  .row input {
    width: 54px;
    padding: 0 6px;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
  .row select {
    max-width: 90px;
    padding: 0 2px;
  }
</style>
