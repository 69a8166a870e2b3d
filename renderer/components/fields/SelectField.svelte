<script lang="ts" generics="Value">
  import Field from './Field.svelte';

  type Option = readonly [value: Value, text: string];

  interface Props {
    label: string;
    hint?: string;
    value: Value;
    /** Each value with its text. Values that are words can be the keys of an object. */
    options: Option[] | (Value extends string ? Record<Value, string> : never);
  }
  let { label, hint, value = $bindable(), options: given }: Props = $props();
  const options = $derived((Array.isArray(given) ? given : Object.entries(given)) as Option[]);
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
