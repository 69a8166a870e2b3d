<script lang="ts">
  import type { DocumentHeading } from '../../electron/contract/records.ts';
  import { dayAndTime } from '../common/dates.ts';

  let { note }: { note: DocumentHeading | undefined } = $props();
  const about = $derived(
    [
      note?.title !== note?.type && note?.title,
      note?.type,
      note && dayAndTime(note),
      note?.patient && `Patient ${note.patient}`,
      note?.split && `${note.split} split`,
    ]
      .filter(Boolean)
      .join(' · '),
  );
</script>

{#if note}<h2 class="clip" title={note.recordId}>{note.recordId}</h2>{/if}
<span class="grow clip muted">{about}</span>
