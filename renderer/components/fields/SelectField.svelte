<script lang="ts" generics="Value">
  import Field from './Field.svelte';

  interface Props {
    label: string;
    hint?: string;
    value: Value;
    options: (readonly [value: Value, text: string])[];
  }
  let { label, hint, value = $bindable(), options }: Props = $props();
  // By position, so that a value can be anything, undefined included.
  const position = $derived(options.findIndex(([option]) => option === value));
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    <select
      {...control}
      required
      bind:value={() => position, (chosen) => options[chosen] && (value = options[chosen][0])}
    >
      {#each options as [, text], index (index)}<option value={index}>{text}</option>{/each}
    </select>
  {/snippet}
</Field>
