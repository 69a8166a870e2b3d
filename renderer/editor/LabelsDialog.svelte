<script lang="ts">
  import Modal from '../components/dialogs/Modal.svelte';
  import LabelEditor from './LabelEditor.svelte';

  let { corpus }: { corpus: string } = $props();
</script>

<Modal title="Labels of {corpus}" description="Changes are saved as you make them." wide>
  <LabelEditor {corpus} />
</Modal>
