<script lang="ts">
  import { namesOf } from '../common/choices.ts';
  import SelectField from '../components/fields/SelectField.svelte';
  import SourcesField from '../components/fields/SourcesField.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';

  const props: { paths?: string[] } = $props();
  const app = getApp();
  // svelte-ignore state_referenced_locally
  let paths = $state(props.paths ?? []);
  let corpus = $state(app.corpus?.name ?? '');
</script>

<JobFormDialog
  title="Merge results"
  description="Adds what other computers found in their shards. This workspace needs the same notes and the same model."
  verb="Merge"
  ready={paths.length > 0}
  request={{ kind: 'results-merge', corpus, paths }}
>
  <SourcesField filesOnly bind:paths />
  <SelectField label="Corpus" options={namesOf(app.corpora)} bind:value={corpus} />
</JobFormDialog>
