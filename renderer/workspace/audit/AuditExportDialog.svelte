<script lang="ts">
  import type { AuditFilter, auditFormats } from '../../../electron/contract/safekeeping/audit.ts';
  import Notice from '../../components/Notice.svelte';
  import PathField from '../../components/fields/PathField.svelte';
  import SelectField from '../../components/fields/SelectField.svelte';
  import JobFormDialog from '../../jobs/JobFormDialog.svelte';

  let { filter }: { filter: AuditFilter } = $props();
  const isFiltered = $derived(Object.values(filter).some(Boolean));
  let part = $derived<'filtered' | 'whole'>(filter.patient ? 'filtered' : 'whole');
  let format = $state<(typeof auditFormats)[number]>('csv');
  // The path that was picked has the old format's ending.
  let out = $derived((void format, ''));
</script>

<JobFormDialog
  title="Export the audit log"
  verb="Export"
  request={{ kind: 'audit-export', ...(part === 'filtered' && filter), format, out }}
>
  {#if isFiltered}
    <SelectField
      label="Entries"
      options={[
        [
          'filtered',
          `Those that pass the filters${filter.patient ? `, for the patient ${filter.patient}` : ''}`,
        ],
        ['whole', 'The whole log'],
      ]}
      bind:value={part}
    />
  {/if}
  <SelectField
    label="Format"
    options={{
      csv: 'CSV, to read in a spreadsheet',
      jsonl: part === 'whole' ? 'JSON Lines, to verify against later' : 'JSON Lines, for a program',
    }}
    bind:value={format}
  />
  <PathField label="Save as" mode="save" suggestedName="audit-log.{format}" bind:value={out} />
  <Notice
    kind="info"
    text="It holds the ids of records and patients, but no note text. It is not encrypted."
  />
</JobFormDialog>
