<script lang="ts">
  import X from '@lucide/svelte/icons/x';

  let { label, title, onclick }: { label: string; title?: string; onclick: () => void } = $props();
</script>

<button type="button" class="icon" aria-label={label} {title} {onclick}><X size={14} /></button>
