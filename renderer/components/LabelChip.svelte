<script lang="ts">
  import { hueOf } from '../common/label-colours.ts';

  let { label }: { label: string } = $props();
</script>

<span class="chip clip" style:--hue={hueOf(label)} title={label}>{label}</span>

<style>
  .chip {
    display: inline-block;
    max-width: 100%;
    padding: 1px 7px;
    border-radius: 4px;
    background: hsl(var(--hue) var(--label-ground));
    color: hsl(var(--hue) var(--label-text));
    font-size: 12px;
    font-weight: 600;
    vertical-align: middle;
  }
</style>
