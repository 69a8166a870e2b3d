<!-- At the end of its range it keeps the focus, which a disabled button would lose. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';

  let { name, Icon, can, onclick }: { name: string; Icon: LucideIcon; can: boolean; onclick: () => void } =
    $props();
</script>

<button
  class="icon"
  aria-label={name}
  title={name}
  data-repeats
  aria-disabled={!can}
  onclick={() => can && onclick()}
>
  <Icon size={16} />
</button>

<style>
  button[aria-disabled='true'] {
    background: none;
    opacity: 0.4;
    cursor: default;
  }
</style>
