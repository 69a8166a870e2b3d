<!-- A list of phrases, one to a line. -->
<script lang="ts">
  import Field from '../components/fields/Field.svelte';

  let {
    label,
    hint,
    rows = 6,
    value = $bindable(),
  }: { label: string; hint?: string; rows?: number; value: string[] } = $props();
  let typed = $state('');
  const phrasesIn = (text: string): string[] =>
    text
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line !== '');
  // What was typed stays as it is, empty lines included, for as long as it means this list.
  const shown = $derived(phrasesIn(typed).join('\n') === value.join('\n') ? typed : value.join('\n'));
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    <textarea
      {...control}
      {rows}
      spellcheck="false"
      bind:value={() => shown, (text) => (value = phrasesIn((typed = text)))}></textarea>
  {/snippet}
</Field>
