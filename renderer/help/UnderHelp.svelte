<!-- A screen, which stays as it is, out of sight and of reach, while Help is open. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { getApp } from '../state/app.svelte.ts';
  import Help from './Help.svelte';

  let { children }: { children: Snippet } = $props();
  const app = getApp();
  const help = $derived(app.place.help?.overDialog ? null : app.place.help);
</script>

<div class="pane frame">
  <div class="pane" inert={help !== null}>{@render children()}</div>
  {#if help}<Help {...help} />{/if}
</div>

<style>
  .frame {
    position: relative;
  }

  [inert] {
    opacity: 0;
  }
</style>
