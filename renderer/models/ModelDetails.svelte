<script lang="ts">
  import type { Job } from '../../electron/contract/jobs.ts';
  import type { ModelSummary } from '../../electron/contract/learning/settings.ts';
  import {
    settingFacts,
    trainingFacts,
    trainingWarnings,
  } from '../../electron/contract/learning/model-facts.ts';
  import { settingGroups } from '../../electron/contract/learning/setting-names.ts';
  import Curves from '../charts/Curves.svelte';
  import { count, dateAndTime } from '../common/words.ts';
  import { confirmDeletion } from '../components/dialogs/confirm-deletion.ts';
  import Facts from '../components/Facts.svelte';
  import Figures from '../components/Figures.svelte';
  import LabelChip from '../components/LabelChip.svelte';
  import MoreMenu from '../components/MoreMenu.svelte';
  import Notice from '../components/Notice.svelte';
  import { showJob } from '../jobs/results.ts';
  import ExtractDialog from '../records/ExtractDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Estimate from './Estimate.svelte';
  import EvaluateDialog from './EvaluateDialog.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import TagDialog from './TagDialog.svelte';
  import UnknownWords from './UnknownWords.svelte';

  let { model }: { model: ModelSummary } = $props();
  const app = getApp();
  const { dialogs } = app;
  const { name, settings } = $derived(model);
  const imported = $derived(app.jobs.find((job) => job.kind === 'model-import' && job.result?.name === name));
  // A deleted model may have had this name.
  const isSince = ({ id, createdAt }: Job): boolean =>
    model.builtIn || (createdAt >= model.createdAt && id > (imported?.id ?? 0));
  const evaluations = $derived(
    app.jobs
      .filter((job) => job.kind === 'evaluate')
      .filter((job) => job.result && job.request.model === name && isSince(job)),
  );

  const outdated = new Query('comparison.outdated', () =>
    evaluations.length > 0 ? { jobIds: evaluations.map(({ id }) => id) } : null,
  );

  const ON_DELETING =
    'The model and every entity that it found will be deleted from this workspace. Annotations are kept, and an experiment that started from it keeps its own copy.';
  const confirmDelete = (): void => confirmDeletion(app, 'model', name, ON_DELETING);
</script>

<div class="stack tight">
  <div class="row wrap">
    <h2 class="grow clip">{name}</h2>
    <button
      disabled={!app.corpus}
      title={app.corpus ? undefined : 'Import records first'}
      onclick={() => dialogs.show(ExtractDialog, { model: name })}
    >
      Extract…
    </button>
    <button onclick={() => dialogs.show(EvaluateDialog, { model })}>Evaluate…</button>
    <button onclick={() => dialogs.show(TagDialog, { model: name })}>Tag files…</button>
    <MoreMenu
      label="More for this model"
      items={[
        { text: 'Export model…', run: () => dialogs.show(ExportDialog, { model }) },
        ...(model.builtIn ? [] : [{ text: 'Delete model…', run: confirmDelete }]),
      ]}
    />
  </div>
  <div class="row wrap">
    {#each model.labels as label (label)}<LabelChip {label} />{/each}
  </div>
</div>

{#each trainingWarnings(model, app.jobs) as text (text)}<Notice kind="warning" {text} />{/each}

<Figures
  figures={{
    ...(model.estimate && { 'Estimated F1': model.estimate.scores.f1.toFixed(1) }),
    'Validation F1': model.validationF1?.toFixed(1) ?? 'Not measured',
    'Records trained on': count(model.trainingDocuments),
    'Best epoch': count(model.bestEpoch),
  }}
/>

{#if model.card}
  <section class="stack tight">
    <h3>About this model</h3>
    <p class="card">{model.card}</p>
  </section>
{/if}

{#if evaluations.length > 0}
  <table aria-label="Evaluations">
    <thead>
      <tr>
        <th>Evaluated on</th><th>When</th><th class="number">Exact F1</th><th class="number">
          Overlap F1
        </th><td></td>
      </tr>
    </thead>
    <tbody>
      {#each evaluations as job (job.id)}
        <tr>
          <td>{job.request.corpus}{job.request.split ? `, ${job.request.split} split` : ''}</td>
          <td class="muted">
            {dateAndTime(job.createdAt)}
            {#if outdated.value?.includes(job.id)}<div class="small">
                Annotations have changed since.
              </div>{/if}
          </td>
          <td class="number">{job.result?.f1.toFixed(1)}</td>
          <td class="number">{job.result?.overlap.f1.toFixed(1)}</td>
          <td class="number"><button class="link" onclick={() => showJob(app, job)}>By label</button></td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

{#if model.estimate}<Estimate estimate={model.estimate} />{/if}

<Curves curve={model.curve} />

{#if model.mixture.length > 0}
  <section class="stack tight" aria-label="Mixture weights">
    <h3>Mixture weights <span class="muted small">how much the model learnt to rely on each part</span></h3>
    {#each model.mixture as { part, weight } (part)}
      <div class="weight">
        <span class="clip">{part}</span><progress aria-label={part} value={weight}></progress><span
          class="number"
        >
          {(100 * weight).toFixed(1)}%
        </span>
      </div>
    {/each}
  </section>
{/if}

<section class="stack tight">
  <h3>How it was trained</h3>
  <Facts facts={{ ...trainingFacts(model), Made: dateAndTime(model.createdAt) }} />
</section>

{#if model.unknownWords}<UnknownWords words={model.unknownWords} cleaned={settings.cleanUnknown} />{/if}

<details>
  <summary>All settings</summary>
  <div class="groups">
    {#each settingGroups as group (group)}
      <section class="stack tight">
        <h3>{group}</h3>
        <Facts facts={settingFacts(settings, group)} />
      </section>
    {/each}
  </div>
</details>

<style>
  .card {
    max-width: 680px;
    white-space: pre-line;
  }
  .groups {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 14px;
  }
  h3 span {
    font-weight: 400;
  }
  .weight {
    display: grid;
    grid-template-columns: 190px minmax(0, 360px) 52px;
    align-items: center;
    gap: 12px;
  }
</style>
