<script lang="ts">
  import Modal from '../components/Modal.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import LabelEditor from './LabelEditor.svelte';

  let { corpus }: { corpus: string } = $props();
  const { dialogs } = getApp();
</script>

<Modal
  title="Labels of {corpus}"
  description="Changes are saved as you make them."
  wide
  onclose={() => dialogs.close()}
>
  <LabelEditor {corpus} />
  {#snippet footer()}<button class="primary">Done</button>{/snippet}
</Modal>
