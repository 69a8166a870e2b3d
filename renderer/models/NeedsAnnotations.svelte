<script lang="ts">
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import ImportDialog from '../records/ImportDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';

  let { title }: { title: string } = $props();
  const { dialogs } = getApp();
</script>

<FormDialog {title} verb="Import records…" onsubmit={async () => dialogs.show(ImportDialog, {})}>
  <p>
    This needs records whose entities are already annotated, and this workspace has none. Import annotated
    files first, such as those of brat or i2b2.
  </p>
</FormDialog>
