<!-- The side list of the Models and Embeddings screens. -->
<script lang="ts">
  import ListBox from './ListBox.svelte';

  interface Props {
    label: string;
    rows: { name: string; badge?: string; detail: string }[];
    selected: string | undefined;
    onselect: (name: string) => void;
  }
  let { label, rows, selected, onselect }: Props = $props();
</script>

<div class="pane side">
  <ListBox
    {label}
    {rows}
    isSelected={({ name }) => name === selected}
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

<style>
  .item {
    padding: 9px 14px;
  }
</style>
