<script lang="ts">
  import Modal from '../components/dialogs/Modal.svelte';
  import { bindings, CONTROL } from './keys.ts';
</script>

<Modal
  title="Keys for annotating"
  description="Select words and press a label’s key. On an entity or a suggestion, the key changes its label."
  wide
>
  <div class="columns">
    {#each Object.entries(bindings) as [title, group] (title)}
      <table>
        <thead><tr><th colspan="2">{title}</th></tr></thead>
        <tbody>
          {#each group as { keys, does } (keys)}
            <tr>
              <td>{does}</td>
              <td>
                <div class="row wrap">
                  {#each keys.split(' ') as key (key)}<kbd>{key}</kbd>{/each}
                </div>
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    {/each}
  </div>
  <p class="muted">
    With the mouse, drag over words or click one. Click an entity to choose it, and drag its handles or
    Shift+click to move an end. Double-click selects a word inside an entity, and {CONTROL}+drag adds a
    separate piece.
  </p>
  {#snippet footer()}<button class="primary">Close</button>{/snippet}
</Modal>

<style>
  .row {
    justify-content: end;
    gap: 3px;
    min-width: 104px;
  }
</style>
