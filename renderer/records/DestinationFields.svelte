<script lang="ts">
  import type { ExportFormat } from '../../electron/contract/records.ts';
  import { exportChoices } from '../common/choices.ts';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/PathField.svelte';
  import SelectField from '../components/SelectField.svelte';

  let { format = $bindable(), out = $bindable() }: { format: ExportFormat; out: string } = $props();
  const options = Object.entries(exportChoices).map(
    ([key, { name }]) => [key as ExportFormat, name] as const,
  );

  function changeFormat(chosen: ExportFormat): void {
    // The path that was picked has the old format's ending, and a new ending could name another file.
    [format, out] = [chosen, ''];
  }
</script>

<SelectField
  label="Format"
  hint={exportChoices[format].use}
  {options}
  bind:value={() => format, changeFormat}
/>
{#if format === 'brat'}
  <PathField label="Save in folder" mode="folder" bind:value={out} />
{:else}
  <PathField label="Save as" mode="save" suggestedName="entities.{format}" bind:value={out} />
{/if}
<Notice kind="info" text="What is saved holds text from the notes, and is not encrypted." />
