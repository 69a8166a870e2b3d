<script lang="ts">
  let {
    label,
    hint,
    checked = $bindable(),
  }: { label: string; hint?: string; checked: boolean | undefined } = $props();
</script>

<label class="check">
  <input type="checkbox" bind:checked />
  <div>
    {label}
    {#if hint}<div class="muted small">{hint}</div>{/if}
  </div>
</label>
