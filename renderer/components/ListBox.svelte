<!-- A virtualised list with one tab stop, in which the arrow keys move the selection. -->
<script lang="ts" generics="Row">
  import { untrack, type Snippet } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';

  const LOOK_AHEAD_PX = 1200;

  interface Props {
    label: string;
    rows: Row[];
    isSelected: (row: Row) => boolean;
    onselect: (row: Row) => void;
    /** Called on Enter and on a double click. */
    onopen?: (row: Row) => void;
    /** Where several rows can be ticked. `ontick` is called on Space. */
    isTicked?: (row: Row) => boolean;
    ontick?: (row: Row) => void;
    onnearend?: () => void;
    /** For a list whose selection is also moved from elsewhere. */
    followsSelection?: boolean;
    children: Snippet<[Row]>;
  }
  let {
    label,
    rows,
    isSelected,
    onselect,
    onopen,
    isTicked,
    ontick,
    onnearend,
    followsSelection = false,
    children: content,
  }: Props = $props();
  const id = $props.id();
  let list = $state<VListHandle>();
  const selected = $derived(rows.findIndex(isSelected));

  $effect(() => {
    const [own, index] = [list, selected];
    if (followsSelection && index >= 0) untrack(() => own?.scrollToIndex(index, { align: 'nearest' }));
  });

  function move(event: KeyboardEvent): void {
    const onkey = event.key === 'Enter' ? onopen : event.key === ' ' ? ontick : undefined;
    if (onkey && selected >= 0) {
      event.preventDefault();
      return onkey(rows[selected]);
    }
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: 10,
      PageUp: -10,
      Home: -Infinity,
      End: Infinity,
    };
    if (!(event.key in steps) || rows.length === 0) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(rows.length - 1, selected + steps[event.key]));
    onselect(rows[index]);
    list?.scrollToIndex(index, { align: 'nearest' });
  }

  function scrolled(offset: number): void {
    if (list && offset + list.getViewportSize() + LOOK_AHEAD_PX > list.getScrollSize()) onnearend?.();
  }
</script>

<div class="virtual">
  <VList
    bind:this={list}
    data={rows}
    keepMounted={selected < 0 ? [] : [selected]}
    role="listbox"
    tabindex={0}
    aria-label={label}
    aria-activedescendant={selected < 0 ? undefined : `${id}-${selected}`}
    onkeydown={move}
    onscroll={scrolled}
  >
    {#snippet children(row, index)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
      <div
        id="{id}-{index}"
        role="option"
        aria-selected={index === selected}
        aria-checked={isTicked?.(row)}
        onclick={() => onselect(row)}
        ondblclick={() => onopen?.(row)}
      >
        {@render content(row)}
      </div>
    {/snippet}
  </VList>
</div>

<style>
  [role='option'] {
    border-bottom: 1px solid var(--line);
    cursor: pointer;
  }
  [role='option']:hover {
    background: var(--hover);
  }
  [role='option'][aria-selected='true'] {
    background: var(--selected);
    box-shadow: inset 3px 0 var(--accent);
  }
  .virtual :global(:focus-visible [aria-selected='true']) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
</style>
