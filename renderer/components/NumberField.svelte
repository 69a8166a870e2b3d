<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Field from './Field.svelte';

  /** Undefined while the field is empty. */
  let {
    label,
    hint,
    value = $bindable(),
    ...rest
  }: { label: string; hint?: string; value?: number } & HTMLInputAttributes = $props();
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    <input
      {...control}
      type="number"
      min="1"
      {...rest}
      bind:value={() => value, (typed) => (value = typed ?? undefined)}
    />
  {/snippet}
</Field>
