<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { Tabs } from 'bits-ui';
  import { untrack } from 'svelte';
  import { ENOUGH_NOTES } from '../../electron/contract/learning/teaching.ts';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import type { TeachingStep } from '../state/place.svelte.ts';
  import AnnotateStep from './AnnotateStep.svelte';
  import { TeachingSession } from './session.svelte.ts';
  import ExtractStep from './ExtractStep.svelte';
  import LabelsStep from './LabelsStep.svelte';
  import TrainStep from './TrainStep.svelte';

  let { corpus }: { corpus: string } = $props();
  const app = getApp();
  const session = new TeachingSession(untrack(() => corpus));
  const { teaching } = $derived(session);
  const steps = $derived({
    labels: { text: 'Labels', Step: LabelsStep, done: session.labels.length > 0 },
    annotate: { text: 'Annotate', Step: AnnotateStep, done: (teaching?.finished ?? 0) >= ENOUGH_NOTES },
    train: { text: 'Train', Step: TrainStep, done: teaching?.estimate?.upToDate },
    extract: {
      text: 'Extract',
      Step: ExtractStep,
      done: app.corpus?.layers.some(({ kind, name }) => kind === 'run' && name === teaching?.draft?.savedAs),
    },
  });
  const { Step } = $derived(steps[session.step]);

  // A finished note may have been edited since the draft was last compared with it.
  $effect(() => {
    if (session.step !== 'annotate') untrack(() => app.outbox.flush().then(() => app.refresh()));
  });
</script>

<Tabs.Root
  class="pane"
  activationMode="manual"
  bind:value={() => session.step, (step) => (session.step = step as TeachingStep)}
>
  <Tabs.List class="tabs steps" aria-label="Steps">
    {#each Object.entries(steps) as [value, { text, done }], index (value)}
      <Tabs.Trigger {value}>
        <span class={['mark', { done }]} aria-hidden="true">
          {#if done}<Check size={13} />{:else}{index + 1}{/if}
        </span>
        {text}
      </Tabs.Trigger>
    {/each}
  </Tabs.List>
  {#if session.error}<div class="trouble"><Notice text={session.error} /></div>{/if}
  <Tabs.Content class="pane" value={session.step} tabindex={-1}>
    {#if teaching}<Step {session} {teaching} />{/if}
  </Tabs.Content>
</Tabs.Root>

<style>
  :global(.tabs.steps) {
    flex: none;
    gap: 28px;
    padding: 0 24px;
  }
  :global(.tabs.steps button) {
    height: 38px;
  }
  .mark {
    display: grid;
    place-items: center;
    width: 20px;
    height: 20px;
    border: 1px solid var(--field-line);
    border-radius: 50%;
    font-size: 11px;
  }
  .done {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
  .trouble {
    padding: 8px 24px 0;
  }
</style>
