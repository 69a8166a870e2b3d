<!-- One patient's entities, with each concept once. -->
<script lang="ts">
  import type { EntityFilter, PatientConcept } from '../../electron/contract/entities.ts';
  import { count } from '../common/words.ts';
  import FactBadges from '../components/FactBadges.svelte';
  import LabelChip from '../components/LabelChip.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte.ts';

  interface Props {
    layerId: number;
    filter: EntityFilter & { patient: string };
    onopen: (last: PatientConcept['last']) => void;
  }
  let { layerId, filter, onopen }: Props = $props();
  const concepts = new Query('entities.ofPatient', () => ({ layerId, filter }));
  const all = $derived(concepts.latest ?? []);
  const labels = $derived([...new Set(all.map(({ last }) => last.label))].sort());
</script>

<Notice text={concepts.error} />
{#each labels as label (label)}
  <table class="break">
    <thead>
      <tr><th><LabelChip {label} /></th><th class="number">Present and active</th><th>Last mention</th></tr>
    </thead>
    <tbody>
      {#each all.filter((own) => own.last.label === label) as { name, isLinked, wordings, mentions, affirmed, last }, at (at)}
        {const others = $derived(wordings.filter((own) => own !== name.toLowerCase()))}
        <tr>
          <td>
            <button class="link" onclick={() => onopen(last)}>{name}</button>
            <span class="muted small">{isLinked ? others.join(' · ') : 'no concept'}</span>
          </td>
          <td class="number">{count(affirmed)} of {count(mentions)}</td>
          <td><span class="row wrap facts">{last.date ?? 'No date'}<FactBadges span={last} /></span></td>
        </tr>
      {/each}
    </tbody>
  </table>
{/each}

<style>
  table {
    table-layout: fixed;
  }
  th.number {
    width: 24%;
  }
  th:last-child {
    width: 30%;
  }
  button.link {
    height: auto;
    text-align: left;
    white-space: normal;
  }
  .facts {
    gap: 2px 5px;
  }
</style>
