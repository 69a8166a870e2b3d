<script lang="ts">
  import { getApp } from '../state/app.svelte.ts';
  import Modal from './Modal.svelte';

  let { title, text }: { title: string; text: string } = $props();
  const { dialogs } = getApp();
</script>

<Modal {title} onclose={() => dialogs.close()}>
  <p>{text}</p>
  {#snippet footer()}<button class="primary">Done</button>{/snippet}
</Modal>
