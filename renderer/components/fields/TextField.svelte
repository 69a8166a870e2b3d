<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Field from './Field.svelte';

  let {
    label,
    hint,
    value = $bindable(),
    ...rest
  }: { label: string; hint?: string; value: string } & HTMLInputAttributes = $props();
</script>

<Field {label} {hint}>
  {#snippet children(control)}<input
      {...control}
      required
      autocomplete="off"
      {...rest}
      bind:value
    />{/snippet}
</Field>
