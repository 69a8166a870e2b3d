<script lang="ts">
  import { Portal } from 'bits-ui';
  import Modal from '../../components/dialogs/Modal.svelte';
  import Notice from '../../components/Notice.svelte';

  let { sheet, out, text }: { sheet: string; out?: string; text?: string } = $props();
</script>

<Modal title="Your recovery key" wide>
  {#if text}<p>{text}</p>{/if}
  <pre class="outlined break">{sheet}</pre>
  {#if out}
    <Notice kind="info" text="Saved to {out}" />
  {:else}
    <Notice kind="warning" text="Print it or write it down now. It cannot be shown again." />
  {/if}
  {#snippet footer()}
    <button type="button" onclick={() => window.print()}>Print…</button>
    <button class="primary">Done</button>
  {/snippet}
</Modal>
<Portal><pre class="paper break">{sheet}</pre></Portal>

<style>
  pre {
    margin: 0;
    padding: 14px 16px;
    font: 14px/1.5 monospace;
    white-space: pre-wrap;
    user-select: text;
  }
  .paper {
    display: none;
  }

  /* Nothing else of the window goes on paper: a note may lie behind the dialog. */
  @media print {
    :global(body:has(> .paper) > :not(.paper)) {
      display: none !important;
    }
    :global(:root:has(.paper)) {
      --surface: white !important;
      color-scheme: light !important;
    }
    .paper {
      display: block;
      border: 0;
      color: black;
    }
  }
</style>
