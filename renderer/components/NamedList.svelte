<!-- The body of the Models, Embeddings and Experiments screens: a list, and the details of the selected row. -->
<script lang="ts" generics="Row extends { name: string; badge?: string; detail: string }">
  import type { Snippet } from 'svelte';
  import ListBox from './ListBox.svelte';

  interface Props {
    label: string;
    rows: Row[];
    selected: Row;
    onselect: (name: string) => void;
    /** Gives the details more of the width. */
    wide?: boolean;
    children: Snippet;
  }

  let { label, rows, selected, onselect, wide, children: details }: Props = $props();
</script>

<div class={['panes', { wide }]}>
  <div class="pane side">
    <ListBox
      {label}
      {rows}
      isSelected={({ name }) => name === selected.name}
      onselect={({ name }) => onselect(name)}
    >
      {#snippet children({ name, badge, detail })}
        <div class="item">
          <div class="row">
            <strong class="grow clip">{name}</strong>{#if badge}<span class="badge">{badge}</span>{/if}
          </div>
          <div class="muted small clip">{detail}</div>
        </div>
      {/snippet}
    </ListBox>
  </div>
  {#key selected.name}<div class="sheet"><div class="stack">{@render details()}</div></div>{/key}
</div>

<style>
  .item {
    padding: 9px 14px;
  }

  .wide > .side {
    flex-basis: 200px;
  }

  .wide .stack {
    max-width: 1100px;
    gap: 16px;
  }
</style>
