<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import { withoutFlags } from '../../electron/contract/window-wording.ts';

  interface Props {
    kind?: 'error' | 'warning' | 'info';
    /** Without it, nothing is shown. */
    text?: string | null;
    /** What can be done about it. */
    children?: Snippet;
  }
  let { kind = 'error', text, children }: Props = $props();
  const Icon = $derived({ error: CircleAlert, warning: TriangleAlert, info: Info }[kind]);
</script>

{#if text}
  <p class="notice {kind} fixed break" role={kind === 'error' ? 'alert' : 'note'}>
    <Icon size={16} /><span class="grow">{withoutFlags(text)}</span>{@render children?.()}
  </p>
{/if}

<style>
  .notice {
    display: flex;
    gap: 8px;
    padding: 8px 10px;
    border-radius: 6px;
    background: var(--selected);
    text-align: left;
  }
  .notice :global(svg) {
    margin-top: 1px;
  }
  .notice :global(button) {
    flex: none;
    align-self: start;
    color: inherit;
    text-decoration: underline;
  }
  .error {
    background: var(--danger-ground);
    color: var(--danger);
  }
  .warning {
    background: var(--warning-ground);
    color: var(--warning);
  }
</style>
