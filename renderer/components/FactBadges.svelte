<!-- Shows nothing for an entity that is present, active, of this episode and surely read. -->
<script lang="ts">
  import { statusNames, type Span } from '../../electron/contract/records.ts';
  import { assertionNames } from '../../electron/contract/rules.ts';
  import DoubtBadge from './DoubtBadge.svelte';

  let { span }: { span: Pick<Span, 'assertion' | 'status' | 'historical' | 'doubtful'> } = $props();
</script>

{#if span.assertion && span.assertion !== 'present'}<span>{assertionNames[span.assertion]}</span>{/if}
{#if span.status && span.status !== 'active'}<span>{statusNames[span.status]}</span>{/if}
{#if span.historical}<span>Historical</span>{/if}
{#if span.doubtful}<DoubtBadge />{/if}

<style>
  span {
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
