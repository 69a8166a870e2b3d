<script lang="ts">
  import type { ModelSummary } from '../../electron/contract/learning/settings.ts';
  import { MODEL_EXTENSION, MODEL_FILE_WARNING } from '../../electron/contract/learning/model-file.ts';
  import Notice from '../components/Notice.svelte';
  import PathField from '../components/fields/PathField.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';

  let { model }: { model: ModelSummary } = $props();
  let out = $state('');
</script>

<JobFormDialog
  title="Export {model.name}"
  description="One file holds all that the model needs, to import in another workspace."
  verb="Export"
  request={{ kind: 'model-export', model: model.name, out }}
>
  <PathField label="Save as" mode="save" suggestedName="{model.name}{MODEL_EXTENSION}" bind:value={out} />
  <Notice kind="warning" text={model.builtIn ? null : MODEL_FILE_WARNING} />
</JobFormDialog>
