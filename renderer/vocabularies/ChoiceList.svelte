<!-- The sources or the languages of a vocabulary's files, to tick. -->
<script lang="ts">
  import type { Choice } from '../../electron/contract/concepts/vocabularies.ts';
  import { plural } from '../common/words.ts';
  import Checkbox from '../components/fields/Checkbox.svelte';

  const FEW = 4;

  let {
    legend,
    choices,
    chosen = $bindable(),
  }: { legend: string; choices: Choice[]; chosen: string[] } = $props();
</script>

<fieldset class="stack tight">
  <legend>{legend}</legend>
  <div class="choices outlined">
    {#each choices as { name, rows } (name)}
      <div class="row">
        <div class="grow break">
          <Checkbox
            label={name}
            bind:checked={
              () => chosen.includes(name),
              (isTicked) => (chosen = isTicked ? [...chosen, name] : chosen.filter((other) => other !== name))
            }
          />
        </div>
        <span class="muted small number">{plural(rows, 'row')}</span>
      </div>
    {/each}
  </div>
  {#if choices.length > FEW}
    <div class="row">
      <button type="button" class="link" onclick={() => (chosen = choices.map(({ name }) => name))}>
        Tick all
      </button>
      <button type="button" class="link" onclick={() => (chosen = [])}>Tick none</button>
    </div>
  {/if}
</fieldset>

<style>
  .choices {
    display: grid;
    gap: 4px;
    max-height: 170px;
    padding: 8px 10px;
    overflow-y: auto;
  }
</style>
