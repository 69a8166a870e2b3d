<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Score, Scores } from '../../electron/contract/learning/settings.ts';
  import { count } from '../common/words.ts';
  import LabelChip from '../components/LabelChip.svelte';

  const MEASURES = ['Precision', 'Recall', 'F1'];

  /** `overlap` adds what was found, and the scores for any overlap. `children` is a first row of headings. */
  let {
    title,
    scores,
    overlap,
    children,
  }: { title: string; scores: Scores; overlap?: Scores; children?: Snippet } = $props();
  const headings = $derived(overlap ? ['Found', ...MEASURES, ...MEASURES] : MEASURES);
</script>

{#snippet cells(exact: Score, overlapping: Score | undefined)}
  <td class="number muted">{count(exact.gold)}</td>
  {#if overlap}<td class="number muted">{count(exact.predicted)}</td>{/if}
  {#each overlap ? [exact, overlapping] : [exact] as score, index (index)}
    <td class="number">{score?.precision.toFixed(1)}</td>
    <td class="number">{score?.recall.toFixed(1)}</td>
    <td class="number"><strong>{score?.f1.toFixed(1)}</strong></td>
  {/each}
{/snippet}

<table aria-label={title}>
  <thead>
    {@render children?.()}
    <tr>
      <th>Label</th>
      {#each ['Annotated', ...headings] as heading, index (index)}<th class="number">{heading}</th>{/each}
    </tr>
  </thead>
  <tbody>
    <tr><th scope="row"><strong>All labels</strong></th>{@render cells(scores, overlap)}</tr>
    {#each Object.entries(scores.labels) as [label, score] (label)}
      <tr><th scope="row"><LabelChip {label} /></th>{@render cells(score, overlap?.labels[label])}</tr>
    {/each}
  </tbody>
</table>
