<!-- What part each of the other annotated corpora takes in a training. -->
<script lang="ts">
  import SelectField from '../components/fields/SelectField.svelte';

  type Part = 'none' | 'first' | 'alongside';

  interface Props {
    names: string[];
    pretrain: string[];
    alongside: string[];
  }
  let { names, pretrain = $bindable(), alongside = $bindable() }: Props = $props();

  function partOf(name: string): Part {
    if (pretrain.includes(name)) return 'first';
    return alongside.includes(name) ? 'alongside' : 'none';
  }

  function give(name: string, part: Part): void {
    const updated = (list: string[], own: Part): string[] => [
      ...list.filter((other) => other !== name),
      ...(part === own ? [name] : []),
    ];
    pretrain = updated(pretrain, 'first');
    alongside = updated(alongside, 'alongside');
  }
</script>

<section class="stack tight break" aria-label="Other corpora">
  <h3>Other corpora</h3>
  <p class="muted small">
    {#if names.length === 0}
      With a second annotated corpus, the model could learn from that too, first or at the same time.
    {:else}
      The model can learn from these too, even if their labels differ. It finds only its own corpus’s labels.
    {/if}
  </p>
  <div class="settings-grid">
    {#each names as name (name)}
      <SelectField
        label={name}
        options={{ none: 'Not used', first: 'Train on it first', alongside: 'Train on it alongside' }}
        bind:value={() => partOf(name), (part) => give(name, part)}
      />
    {/each}
  </div>
  {#if pretrain.length > 1}<p>First, in the order chosen: {pretrain.join(', then ')}.</p>{/if}
</section>
