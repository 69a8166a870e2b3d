<script lang="ts">
  import FormDialog from './FormDialog.svelte';

  let {
    title,
    text,
    verb,
    onconfirm,
  }: { title: string; text: string; verb: string; onconfirm: () => Promise<unknown> } = $props();
</script>

<FormDialog {title} {verb} danger onsubmit={onconfirm}><p>{text}</p></FormDialog>
