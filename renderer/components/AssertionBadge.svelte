<!-- Shows nothing for an entity that is simply present. -->
<script lang="ts">
  import type { Assertion } from '../../electron/contract/records.ts';
  import { assertionNames } from '../../electron/contract/rules.ts';

  let { assertion }: { assertion: Assertion | undefined } = $props();
</script>

{#if assertion && assertion !== 'present'}<span class="assertion">{assertionNames[assertion]}</span>{/if}

<style>
  .assertion {
    flex: none;
    padding: 0 5px;
    border: 1px solid var(--field-line);
    border-radius: 4px;
    color: var(--text);
    font-size: 11px;
    font-weight: 600;
    white-space: nowrap;
  }
</style>
