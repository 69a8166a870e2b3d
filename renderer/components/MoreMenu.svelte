<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { DropdownMenu } from 'bits-ui';

  let { label, items }: { label: string; items: { text: string; run: () => void }[] } = $props();
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger class="icon" aria-label={label} title={label}>
    <Ellipsis size={18} />
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="menu" align="end" sideOffset={4} preventScroll={false}>
      {#each items as { text, run } (text)}
        <DropdownMenu.Item onSelect={run}>{text}</DropdownMenu.Item>
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>
