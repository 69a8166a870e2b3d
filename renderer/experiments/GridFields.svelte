<script lang="ts">
  import type { Grid } from '../../electron/contract/learning/experiment-plan.ts';
  import { settingText } from '../../electron/contract/learning/setting-names.ts';
  import RemoveButton from '../components/RemoveButton.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import type { Choices } from '../models/StrategyFields.svelte';
  import { factorsFor, type Factor } from './factors.ts';

  /** Spaces only: a comma might be a decimal one. */
  const NUMBERS = String.raw`\s*(\d*\.?\d+\s+)*\d*\.?\d+\s*`;

  let { choices }: { choices: Choices } = $props();
  const factors = $derived(factorsFor(choices));
  let rows = $state<{ factor: Factor; ticked: (string | boolean)[]; typed: string }[]>([]);
  const unused = $derived(factors.filter(({ key }) => !rows.some(({ factor }) => factor.key === key)));

  function add({ currentTarget: menu }: Event & { currentTarget: HTMLSelectElement }): void {
    const factor = factors.find(({ key }) => key === menu.value);
    if (factor)
      rows.push({ factor, ticked: factor.values?.length === 2 ? [...factor.values] : [], typed: '' });
    menu.value = '';
  }

  export function vary(): Grid['vary'] {
    if (rows.length === 0) throw new Error('Choose something to vary.');
    const empty = rows.find(({ factor, ticked }) => factor.values && ticked.length === 0);
    if (empty) throw new Error(`Tick at least one value of “${empty.factor.label}”.`);
    return Object.fromEntries(
      rows.map(({ factor, ticked, typed }) => [
        factor.key,
        factor.values ? [...ticked] : typed.trim().split(/\s+/).map(Number),
      ]),
    );
  }
</script>

{#each rows as row, at (row.factor.key)}
  {const { label, values } = $derived(row.factor)}
  <div class="row">
    <div class="grow">
      {#if values}
        <fieldset>
          <legend>{label}</legend>
          <div class="row wrap values">
            {#each values as value (value)}
              <label class="check">
                <input type="checkbox" {value} bind:group={row.ticked} />{typeof value === 'boolean'
                  ? settingText(value)
                  : value}
              </label>
            {/each}
          </div>
        </fieldset>
      {:else}
        <TextField
          label="{label}: values"
          hint="Numbers with spaces between them, such as 0.04 0.08."
          pattern={NUMBERS}
          bind:value={row.typed}
        />
      {/if}
    </div>
    <RemoveButton label="Do not vary {label}" onclick={() => rows.splice(at, 1)} />
  </div>
{/each}
<select class="fixed" aria-label="Vary" onchange={add}>
  <option value="">{rows.length > 0 ? 'Vary something else too…' : 'Choose what to vary…'}</option>
  {#each unused as { key, label } (key)}<option value={key}>{label}</option>{/each}
</select>

<style>
  .values {
    max-height: 130px;
    gap: 4px 16px;
    overflow-y: auto;
  }
</style>
