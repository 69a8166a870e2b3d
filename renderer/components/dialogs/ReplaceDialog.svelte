<!-- Lies over the dialog in which the path was typed, so that declining loses nothing of that. -->
<script lang="ts">
  import Modal from './Modal.svelte';

  let { reason, answer }: { reason: string; answer: (replaces: boolean) => void } = $props();
</script>

<Modal title="Replace what is already there?" onclose={() => answer(false)}>
  <p class="break">{reason}</p>
  <p class="muted">What is replaced cannot be brought back.</p>
  {#snippet footer()}
    <button data-focus-first>Keep it</button>
    <button type="button" class="danger" onclick={() => answer(true)}>Replace</button>
  {/snippet}
</Modal>
