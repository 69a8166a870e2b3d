<script lang="ts">
  import Search from '@lucide/svelte/icons/search';

  let {
    label,
    placeholder = label,
    value = $bindable(),
  }: { label: string; placeholder?: string; value: string } = $props();
</script>

<span class="search grow row">
  <Search size={14} />
  <input type="search" aria-label={label} {placeholder} autocomplete="off" maxlength="200" bind:value />
</span>

<style>
  .search {
    position: relative;
  }
  .search :global(svg) {
    position: absolute;
    left: 9px;
    color: var(--muted);
  }
  .search input {
    width: 100%;
    padding-left: 28px;
  }
</style>
