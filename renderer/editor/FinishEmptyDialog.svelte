<script lang="ts">
  import FormDialog from '../components/dialogs/FormDialog.svelte';

  let { onfinish }: { onfinish: () => void } = $props();
</script>

<FormDialog title="Nothing is marked in this note" verb="Finish anyway" onsubmit={async () => onfinish()}>
  <p>Finish it only if you have read it all. A model learns from it that it holds no entities.</p>
</FormDialog>
