<script lang="ts">
  import type { DocumentView } from '../../electron/contract/records.ts';
  import PathField from '../components/fields/PathField.svelte';
  import Notice from '../components/Notice.svelte';
  import JobFormDialog from '../jobs/JobFormDialog.svelte';

  let { note }: { note: DocumentView } = $props();
  let out = $state('');
</script>

<JobFormDialog
  title="Save scanned pages"
  description="An image file for each page of {note.recordId}, and a table of its doubtful words."
  verb="Save"
  request={{ kind: 'pages-export', corpus: note.corpus, documentId: note.id, out }}
>
  <PathField label="Folder" mode="folder" bind:value={out} />
  <Notice kind="warning" text="The files are not encrypted, and show all that is on the pages." />
</JobFormDialog>
