<script lang="ts">
  import Checkbox from '../components/fields/Checkbox.svelte';
  import PathField from '../components/fields/PathField.svelte';

  /** Undefined where scans are read as English alone. */
  let { files = $bindable() }: { files: string[] | undefined } = $props();
</script>

<Checkbox
  label="Scans are in another language than English"
  bind:checked={() => files !== undefined, (isOther) => (files = isOther ? [''] : undefined)}
/>
{#each files?.keys() ?? [] as at (at)}
  <PathField
    label={at === 0 ? 'Language file' : `Language file ${at + 1}`}
    hint="Tesseract’s file for that language, such as spa.traineddata. English is still read too."
    mode="file"
    bind:value={() => files?.[at] ?? '', (path) => (files = files?.with(at, path))}
  />
{/each}
{#if files?.at(-1)}
  <div><button type="button" onclick={() => (files = [...(files ?? []), ''])}>Add a language</button></div>
{/if}
