<script lang="ts">
  import { recipeSettings } from '../../electron/contract/learning/settings.ts';
  import { ENOUGH_NOTES } from '../../electron/contract/learning/teaching.ts';
  import { plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import JobLine from '../jobs/JobLine.svelte';
  import { isActive } from '../jobs/status.ts';
  import Estimate from '../models/Estimate.svelte';
  import type { StepProps } from './session.svelte.ts';

  let { session, teaching }: StepProps = $props();
  const { finished, draft, estimate } = $derived(teaching);
  const warnings = $derived(session.jobs.find(({ status }) => status === 'done')?.warnings ?? []);
  const isEstimating = $derived(session.openJobs.some((job) => job.request.estimate && isActive(job)));
  const isUpToDate = $derived(draft?.upToDate && (estimate?.upToDate || finished === 1));
  const unlearned = $derived(
    session.labels.map(({ name }) => name).filter((name) => !draft?.labels.includes(name)),
  );
</script>

<div class="sheet">
  <div class="stack">
    <div class="stack tight">
      <h2>How good is it?</h2>
      <p class="muted">
        {#if finished === 0}
          Finish some notes first. Only finished notes are learned from.
        {:else if isUpToDate}
          It has learned from all of your work: {plural(finished, 'finished note')}.
          {#if finished === 1}An estimate needs at least two.{/if}
        {:else}
          It learns from your {plural(finished, 'finished note')}{finished < ENOUGH_NOTES
            ? ', though ten are better'
            : ''}. It then estimates its accuracy, by training again with some of them held back. That takes
          several times as long, and you can keep working meanwhile.
        {/if}
      </p>
    </div>
    {#if finished > 0 && !isUpToDate && !isEstimating}
      <div class="row">
        <button class="primary" onclick={() => session.train()}>Train and estimate</button>
      </div>
    {/if}
    {#each session.openJobs as job (job.id)}
      <JobLine {job} dismissible>
        {#snippet before()}<strong>{job.request.estimate ? 'Estimating' : 'Learning'}</strong>{/snippet}
      </JobLine>
    {/each}
    {#if estimate}
      {#if !estimate.upToDate}
        <Notice
          kind="info"
          text="This estimate was made from {plural(estimate.notes, 'note')}, before your latest changes."
        />
      {/if}
      <Estimate estimate={estimate.result} />
      <p class="muted small">
        It is scored against your annotations, so suggestions that you accepted unchecked make it look better
        than it is.
      </p>
    {/if}
    {#if draft?.upToDate && !isEstimating}
      {#each warnings as text, index (index)}<Notice kind="warning" {text} />{/each}
      {#if unlearned.length > 0}
        <Notice
          kind="warning"
          text="It had no example to learn from, and so cannot find: {unlearned.join(', ')}."
        />
      {/if}
    {/if}
    <div class="row">
      <button onclick={() => (session.step = 'annotate')}>Annotate more</button>
      {#if draft}
        <button class={{ primary: isUpToDate }} onclick={() => (session.step = 'extract')}>
          Use it to extract
        </button>
      {/if}
    </div>
    <details>
      <summary>Advanced settings</summary>
      <div class="settings-grid">
        <NumberField
          label="Most epochs"
          hint="Fewer are quicker, and less accurate."
          max={10_000}
          placeholder={String(recipeSettings.auto.epochs)}
          value={teaching.epochs ?? undefined}
          onchange={({ currentTarget: field }) =>
            field.reportValidity() && session.set({ epochs: field.value ? field.valueAsNumber : null })}
        />
      </div>
    </details>
  </div>
</div>
