<script lang="ts">
  import Modal from '../components/dialogs/Modal.svelte';
  import KeyTables from '../components/KeyTables.svelte';
  import { bindings, CONTROL } from './keys.ts';
</script>

<Modal
  title="Keys for annotating"
  description="Select words and press a label’s key. On an entity or a suggestion, the key changes its label."
  wide
>
  <KeyTables groups={bindings} />
  <p class="muted">
    With the mouse, drag over words or click one. Click an entity to choose it, and drag its handles or
    Shift+click to move an end. Double-click selects a word inside an entity, and {CONTROL}+drag adds a
    separate piece.
  </p>
  {#snippet footer()}<button class="primary">Close</button>{/snippet}
</Modal>
