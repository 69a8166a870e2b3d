<script lang="ts">
  import type { ReportFormat } from '../../electron/contract/learning/experiments.ts';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import SelectField from '../components/fields/SelectField.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';
  import Checkbox from '../components/fields/Checkbox.svelte';

  const formats: [ReportFormat, string][] = [
    ['html', 'The whole report, as one web page'],
    ['csv', 'The tables, as CSV'],
    ['latex', 'The tables, as LaTeX'],
    ['svg', 'The charts, as SVG'],
  ];

  let { experiment, baseline }: { experiment: string; baseline: string } = $props();
  let format = $state<ReportFormat>('html');
  const isPage = $derived(format === 'html');
  let out = $derived((void isPage, ''));
  let withText = $derived((void isPage, false));
</script>

<JobFormDialog
  title="Save a report"
  description="It holds scores, settings and names of labels, and no note text unless you ask."
  verb="Save"
  request={{ kind: 'experiment-report', experiment, baseline, format, withText, out }}
>
  <SelectField label="What to save" options={formats} bind:value={format} />
  <PathField
    label={isPage ? 'Save as' : 'Folder'}
    mode={isPage ? 'save' : 'folder'}
    suggestedName="{experiment}.html"
    bind:value={out}
  />
  {#if isPage}
    <Checkbox label="Quote the best arm’s errors from the notes" bind:checked={withText} />
    <Notice
      kind="warning"
      text={withText ? 'The report will hold patient data, and is not encrypted.' : null}
    />
  {/if}
</JobFormDialog>
