<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { revertOnEscape } from '../../common/escape.ts';
  import Field from './Field.svelte';

  /** Undefined while the field is empty. */
  let {
    label,
    hint,
    value = $bindable(),
    ...rest
  }: { label: string; hint?: string; value?: number } & HTMLInputAttributes = $props();
  /** In a field that saves itself with `onchange`, what it held when it was entered or last saved. */
  let saved = '';

  function noteSaved({ currentTarget: field }: { currentTarget: HTMLInputElement }): void {
    if (field.validity.valid) saved = field.value;
  }

  function revert(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    const field = event.currentTarget;
    revertOnEscape(event, Boolean(rest.onchange) && field.value !== saved, () => {
      field.value = saved;
      value = saved === '' ? undefined : Number(saved);
    });
  }
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    <input
      {...control}
      type="number"
      min="1"
      {...rest}
      onfocuscapture={noteSaved}
      onchangecapture={noteSaved}
      onkeydowncapture={revert}
      bind:value={() => value, (typed) => (value = typed ?? undefined)}
    />
  {/snippet}
</Field>
