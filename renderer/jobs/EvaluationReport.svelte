<script lang="ts">
  import type { JobResults } from '../../electron/contract/jobs.ts';
  import type { Score } from '../../electron/contract/learning/settings.ts';
  import { otherScores } from '../../electron/contract/learning/model-facts.ts';
  import { ruleTables } from '../../electron/contract/rule-tables.ts';
  import { count, plural } from '../common/words.ts';
  import LabelChip from '../components/LabelChip.svelte';
  import TableView from '../components/TableView.svelte';

  let { evaluation }: { evaluation: JobResults['evaluate'] } = $props();
</script>

{#snippet cells(exact: Score, overlap: Score | undefined)}
  <td class="number muted">{count(exact.gold)}</td>
  <td class="number muted">{count(exact.predicted)}</td>
  {#each [exact, overlap] as score, index (index)}
    <td class="number">{score?.precision.toFixed(1)}</td>
    <td class="number">{score?.recall.toFixed(1)}</td>
    <td class="number"><strong>{score?.f1.toFixed(1)}</strong></td>
  {/each}
{/snippet}

<table aria-label="Scores by label">
  <thead>
    <tr>
      <td colspan="3" class="muted small">{plural(evaluation.documents, 'record')}; scores in percent</td>
      <th colspan="3" class="number" scope="colgroup">Exact span</th>
      <th colspan="3" class="number" scope="colgroup">Any overlap</th>
    </tr>
    <tr>
      <th>Label</th>
      {#each ['Annotated', 'Found', 'Precision', 'Recall', 'F1', 'Precision', 'Recall', 'F1'] as heading, index (index)}
        <th class="number">{heading}</th>
      {/each}
    </tr>
  </thead>
  <tbody>
    <tr><th scope="row"><strong>All labels</strong></th>{@render cells(evaluation, evaluation.overlap)}</tr>
    {#each Object.entries(evaluation.labels) as [label, score] (label)}
      <tr>
        <th scope="row"><LabelChip {label} /></th>{@render cells(score, evaluation.overlap.labels[label])}
      </tr>
    {/each}
  </tbody>
</table>
{#each otherScores(evaluation) as [name, { precision, recall, f1 }] (name)}
  <p>
    {name}: precision {precision.toFixed(1)}, recall {recall.toFixed(1)}, F1 <strong>{f1.toFixed(1)}</strong>.
  </p>
{/each}
<p class="muted small">
  Precision is the share of what the model found that is right. Recall is the share of the annotations that it
  found. F1 balances the two.
</p>
{#each ruleTables(evaluation) as table (table.id)}<TableView {table} />{/each}
