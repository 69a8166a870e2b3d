<!-- Help lies over the screen, or the dialog, that it was opened from, and leaves it as it was. -->
<script lang="ts">
  import { messageOf } from '../common/words.ts';
  import Modal from '../components/dialogs/Modal.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import type { Topic } from './markdown.ts';

  let { start, overDialog }: { start: Topic; overDialog: boolean } = $props();
  const app = getApp();
  const close = (): Promise<void> => app.place.closeHelp();

  function closeOnEscape({ key, target }: KeyboardEvent): void {
    if (key === 'Escape' && !(target as Element).closest('[role=dialog]')) void close();
  }
</script>

<svelte:document onkeydown={closeOnEscape} />

{#snippet manual()}
  {#await import('./Manual.svelte') then { default: Manual }}
    <Manual {start} />
  {:catch error}
    <Notice text="The manual could not be opened. {messageOf(error)}" />
  {/await}
{/snippet}

{#if overDialog}
  <Modal title="Help" wide onclose={close} onsubmit={() => {}}>
    <div class="pane framed outlined">{@render manual()}</div>
    {#snippet footer()}<button type="button" class="primary" onclick={close}>Close Help</button>{/snippet}
  </Modal>
{:else}
  <div class="pane cover">
    <div class="toolbar">
      <h1 class="grow">Help</h1>
      <button onclick={close}>Close Help</button>
    </div>
    {@render manual()}
  </div>
{/if}

<style>
  .cover {
    position: absolute;
    inset: 0;
    background: var(--surface);
  }

  .framed {
    flex: 0 1 70vh;
    overflow: hidden;
  }
</style>
