<script lang="ts">
  let { parts = [] }: { parts?: string[] } = $props();
</script>

<span class="badge" title="It rests on a word that may have been misread from a scan.">
  Doubtful{parts.length > 0 ? ` ${parts.join(', ')}` : ''}
</span>

<style>
  .badge {
    padding: 0 5px;
    border: 1px dashed var(--warning);
    border-radius: 4px;
    background: var(--warning-ground);
    color: var(--warning);
    font-weight: 600;
  }
</style>
