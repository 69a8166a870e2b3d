<script lang="ts">
  import type { ExportRows } from '../../electron/contract/records.ts';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import { Query } from '../state/query.svelte.ts';
  import CrosswalkField from './CrosswalkField.svelte';

  interface Props {
    format: string;
    rows: ExportRows;
    out: string;
    /** Undefined where none is to be used. */
    crosswalk: string | undefined;
  }
  let {
    format = $bindable(),
    rows = $bindable(),
    out = $bindable(),
    crosswalk = $bindable(),
  }: Props = $props();
  const formats = new Query('formats.list', () => ({}), { lasting: true });
  const choices = $derived(formats.value?.exports ?? []);
  const chosen = $derived(choices.find(({ name }) => name === format));

  function changeFormat(name: string): void {
    format = name;
    // The path that was picked has the old format's ending, and a new ending could name another file.
    out = '';
    crosswalk = undefined;
    if (!choices.find((own) => own.name === name)?.hasRows) rows = 'entities';
  }
</script>

<div class="columns">
  <SelectField
    label="Format"
    hint={chosen?.use}
    options={choices.map(({ name, label }) => [name, label] as const)}
    bind:value={() => format, changeFormat}
  />
  {#if chosen?.hasRows}
    <SelectField
      label="A row for each"
      options={{
        entities: 'Entity',
        medications: 'Drug, with its fields',
        measurements: 'Value of a test',
        patients: 'Patient, with evidence',
      }}
      bind:value={rows}
    />
  {/if}
</div>
{#if chosen?.crosswalkColumn}
  <CrosswalkField column={chosen.crosswalkColumn} bind:path={crosswalk} />
{/if}
{#if chosen?.isFolder}
  <PathField label="Save in folder" mode="folder" bind:value={out} />
{:else}
  <PathField label="Save as" mode="save" suggestedName="{rows}.{format}" bind:value={out} />
{/if}
<Notice kind="info" text="What is saved holds text from the notes, and is not encrypted." />
