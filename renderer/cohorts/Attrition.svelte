<!-- How many patients each step leaves, as a table with a bar in each row. -->
<script lang="ts">
  import type { AttritionStep } from '../../electron/contract/cohorts/cohorts.ts';
  import { stepText } from '../../electron/contract/cohorts/wording.ts';
  import { count } from '../common/words.ts';

  let { steps }: { steps: AttritionStep[] } = $props();
  const width = (patients: number): string => `${(100 * patients) / Math.max(1, steps[0].patients)}%`;
</script>

<table aria-label="Attrition">
  <thead>
    <tr>
      <th scope="col">Step</th>
      <th scope="col" class="chart"><span class="unseen">Share of all patients</span></th>
      <th scope="col" class="number">Removed</th>
      <th scope="col" class="number">Patients</th>
    </tr>
  </thead>
  <tbody>
    {#each steps as step, at (at)}
      <tr>
        <th scope="row" class="break">{stepText(step)}</th>
        <td>
          <div class="bar">
            {#if step.patients > 0}<span class="kept" style:width={width(step.patients)}></span>{/if}
            {#if step.removed > 0}<span class="removed" style:width={width(step.removed)}></span>{/if}
          </div>
        </td>
        <td class="number muted">{at > 0 ? count(step.removed) : ''}</td>
        <td class={['number', { last: at === steps.length - 1 }]}>{count(step.patients)}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  th,
  td {
    padding: 3px 8px;
  }
  tbody tr:last-child > * {
    border-bottom: 0;
  }
  .chart {
    width: 34%;
  }
  thead .number {
    width: 70px;
  }
  .bar {
    display: flex;
    height: 14px;
  }
  .bar span {
    min-width: 2px;
  }
  .kept {
    background: var(--accent);
  }
  .removed {
    background: repeating-linear-gradient(-45deg, transparent 0 3px, var(--field-line) 3px 4px);
  }
  .last {
    font-weight: 600;
  }
</style>
