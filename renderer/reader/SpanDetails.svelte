<script lang="ts">
  import { valuesText } from '../../electron/contract/concepts/values.ts';
  import type { Span } from '../../electron/contract/records.ts';
  import { confidence } from '../common/words.ts';
  import LabelChip from '../components/LabelChip.svelte';
  import { textOf } from './layout.ts';

  let { text, span }: { text: string; span: Span } = $props();
</script>

<span class="row fixed"><LabelChip label={span.label} /></span>
<span class="clip">{textOf(text, span)}</span>
{#if span.values}<strong class="fixed">{valuesText(span.values)}</strong>{/if}
{#if span.confidence !== undefined}<span class="muted fixed">
    {confidence(span.confidence)} confidence
  </span>{/if}
