<script lang="ts">
  import type { auditFormats } from '../../electron/contract/audit.ts';
  import FormDialog from '../components/FormDialog.svelte';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/PathField.svelte';
  import SelectField from '../components/SelectField.svelte';
  import { startAndShow } from '../jobs/results.ts';
  import { getApp } from '../state/app.svelte.ts';

  const app = getApp();
  let format = $state<(typeof auditFormats)[number]>('csv');
  // The path that was picked has the old format's ending.
  let out = $derived((void format, ''));
</script>

<FormDialog
  title="Export the audit log"
  description="The whole log is written, whatever the filters."
  verb="Export"
  onsubmit={() => startAndShow(app, { kind: 'audit-export', format, out })}
>
  <SelectField
    label="Format"
    options={[
      ['csv', 'CSV, to read in a spreadsheet'],
      ['jsonl', 'JSON Lines, to verify against later'],
    ]}
    bind:value={format}
  />
  <PathField label="Save as" mode="save" suggestedName="audit-log.{format}" bind:value={out} />
  <Notice
    kind="info"
    text="It holds the ids of records and patients, but no note text. It is not encrypted."
  />
</FormDialog>
