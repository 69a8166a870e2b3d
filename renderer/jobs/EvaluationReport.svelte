<script lang="ts">
  import { linkScoreText } from '../../electron/contract/concepts/link-wording.ts';
  import type { JobResults } from '../../electron/contract/jobs.ts';
  import { otherScores } from '../../electron/contract/learning/model-facts.ts';
  import { ruleTables } from '../../electron/contract/rule-tables.ts';
  import { plural } from '../common/words.ts';
  import TableView from '../components/TableView.svelte';
  import ScoreTable from '../models/ScoreTable.svelte';

  let { evaluation }: { evaluation: JobResults['evaluate'] } = $props();
</script>

<ScoreTable title="Scores by label" scores={evaluation} overlap={evaluation.overlap}>
  <tr>
    <td colspan="3" class="muted small">{plural(evaluation.documents, 'record')}; scores in percent</td>
    <th colspan="3" class="number" scope="colgroup">Exact span</th>
    <th colspan="3" class="number" scope="colgroup">Any overlap</th>
  </tr>
</ScoreTable>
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
{#if evaluation.links}<p>{linkScoreText(evaluation.links)}</p>{/if}
