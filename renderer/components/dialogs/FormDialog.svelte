<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Action } from '../../state/action.svelte.ts';
  import { getApp } from '../../state/app.svelte.ts';
  import Modal from './Modal.svelte';
  import Notice from '../Notice.svelte';

  interface Props {
    title: string;
    description?: string;
    /** The words on the button that submits. */
    verb: string;
    danger?: boolean;
    wide?: boolean;
    ready?: boolean;
    /** If this fails the dialog stays open, and says why. */
    onsubmit: () => Promise<unknown>;
    children: Snippet;
  }
  let { title, description, verb, danger = false, wide, ready = true, onsubmit, children }: Props = $props();
  const { dialogs } = getApp();
  const action = new Action();

  async function submit(): Promise<void> {
    const own = dialogs.open;
    await onsubmit();
    if (dialogs.open === own) dialogs.close();
  }
</script>

<Modal {title} {description} {wide} onsubmit={() => action.run(submit)}>
  {@render children()}
  {#snippet footer()}
    <Notice text={action.error} />
    <button type="button" onclick={() => dialogs.close()}>Cancel</button>
    <button class={danger ? 'danger' : 'primary'} disabled={!ready || action.busy}>{verb}</button>
  {/snippet}
</Modal>
