<script lang="ts">
  import Modal from '../components/dialogs/Modal.svelte';
  import KeyTables from '../components/KeyTables.svelte';
  import { reviewKeys } from './keys.ts';
</script>

<Modal
  title="Keys for chart review"
  description="A decision is saved at once, and the next patient is shown."
  wide
>
  <KeyTables groups={reviewKeys} />
  {#snippet footer()}<button class="primary">Close</button>{/snippet}
</Modal>
