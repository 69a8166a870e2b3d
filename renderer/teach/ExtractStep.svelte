<script lang="ts">
  import { freeName, plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { isActive } from '../jobs/status.ts';
  import ExtractDialog from '../records/ExtractDialog.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import type { StepProps } from './session.svelte.ts';

  let { session, teaching }: StepProps = $props();
  const app = getApp();
  const action = new Action();
  const { draft } = $derived(teaching);
  let typedName = $state<string>();
  const name = $derived(typedName ?? freeName(`${session.corpus}-model`, app.models));
  const run = $derived(
    app
      .corpusNamed(session.corpus)
      ?.layers.find((layer) => layer.kind === 'run' && layer.name === draft?.savedAs),
  );

  const extractWith = (model: string): void => app.dialogs.show(ExtractDialog, { model });

  function save(event: SubmitEvent): void {
    event.preventDefault();
    const model = name.trim();
    void action.run(async () => {
      await app.change('teaching.save', { corpus: session.corpus, name: model });
      typedName = undefined;
      extractWith(model);
    });
  }

  function showEntities(): void {
    app.place.chooseCorpus(session.corpus, run?.id);
    app.place.screen = 'entities';
  }
</script>

<div class="sheet">
  <div class="stack">
    <div class="stack tight">
      <h2>Let it do the rest</h2>
      <p class="muted">
        {#if draft}
          It has learned from {plural(draft.notes, 'note')} to find: {draft.labels.join(', ')}.
          {draft.savedAs
            ? `It is kept under Models as “${draft.savedAs}”.`
            : 'Keep it as a model, which further teaching leaves alone.'}
        {:else if session.jobs.some(isActive)}
          It is still learning. You can extract as soon as that ends.
        {:else}
          Train it first.
        {/if}
      </p>
    </div>
    {#if draft && !draft.upToDate}
      <Notice
        kind="warning"
        text="It has not learned from your latest changes. Train it again to include them."
      />
    {/if}
    {#if draft?.savedAs}
      {const model = $derived(draft.savedAs)}
      <div class="row">
        {#if run}<button class="primary" onclick={showEntities}>Show what it found</button>{/if}
        <button class={{ primary: !run }} onclick={() => extractWith(model)}>Extract…</button>
      </div>
    {:else if draft}
      <form class="stack" onsubmit={save}>
        <div class="settings-grid">
          <TextField label="Name" maxlength={100} bind:value={() => name, (typed) => (typedName = typed)} />
        </div>
        <Notice text={action.error} />
        <div class="row"><button class="primary" disabled={action.busy}>Keep and extract…</button></div>
      </form>
    {:else}
      <div class="row"><button onclick={() => (session.step = 'train')}>Go to training</button></div>
    {/if}
  </div>
</div>
