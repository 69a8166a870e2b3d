<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';

  /** Shows nothing when there is no text. */
  let { kind = 'error', text }: { kind?: 'error' | 'warning' | 'info'; text?: string | null } = $props();
  const Icon = $derived({ error: CircleAlert, warning: TriangleAlert, info: Info }[kind]);
</script>

{#if text}
  <p class="notice {kind}" role={kind === 'error' ? 'alert' : 'note'}>
    <Icon size={16} /><span class="grow">{text}</span>
  </p>
{/if}

<style>
  .notice {
    display: flex;
    flex: none;
    gap: 8px;
    padding: 8px 10px;
    border-radius: 6px;
    background: var(--selected);
    overflow-wrap: anywhere;
    text-align: left;
  }
  .notice :global(svg) {
    margin-top: 1px;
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
