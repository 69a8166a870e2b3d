<script lang="ts">
  import Modal from './Modal.svelte';

  let { title, text }: { title: string; text: string } = $props();
</script>

<Modal {title}><p>{text}</p></Modal>
