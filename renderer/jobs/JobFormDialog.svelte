<!-- A form that starts a job, and then shows its progress and its report. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import { getApp, type JobInput } from '../state/app.svelte.ts';
  import { startAndShow } from './results.ts';

  let { request, ...form }: { request: JobInput } & Omit<ComponentProps<typeof FormDialog>, 'onsubmit'> =
    $props();
  const app = getApp();
</script>

<FormDialog {...form} onsubmit={() => startAndShow(app, request)} />
