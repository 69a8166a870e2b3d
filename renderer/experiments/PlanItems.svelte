<!-- What a plan lists, with buttons to add and remove. -->
<script lang="ts">
  import type { ExperimentPlan } from '../../electron/contract/learning/experiment-plan.ts';
  import { fieldName } from '../../electron/contract/window-wording.ts';
  import RemoveButton from '../components/RemoveButton.svelte';
  import { strategyText, withoutItem, type PlanList } from './draft.ts';

  interface Props {
    plan: ExperimentPlan;
    /** A source model needs another annotated corpus. */
    hasOtherCorpora: boolean;
    onadd: (list: PlanList) => void;
  }
  let { plan = $bindable(), hasOtherCorpora, onadd }: Props = $props();
  const { arms = [], grids = [], embeddings = [], sources = [], defaults } = $derived(plan);
  const rows = $derived(
    (
      [
        ['arms', 'arm', arms.map((arm) => [arm.name, strategyText(arm, defaults)])],
        [
          'grids',
          'grid',
          grids.map(({ name, vary }) => [
            name,
            Object.entries(vary)
              .map(([key, values]) => `${fieldName(key)}: ${values.join(', ')}`)
              .join(' × '),
          ]),
        ],
        [
          'embeddings',
          'embedding',
          embeddings.map(({ name, method, tune, corpora }) => [
            name,
            `${tune ? `${tune}, tuned` : method} on ${corpora.join(', ')}`,
          ]),
        ],
        [
          'sources',
          'source',
          sources.map((source) => [source.name, `${strategyText(source, defaults)}, on ${source.corpus}`]),
        ],
      ] as const
    ).flatMap(([list, kind, items]) =>
      items.map(([name, detail], index) => ({ list, kind, index, name, detail })),
    ),
  );
</script>

<section class="stack tight">
  <h3>Arms</h3>
  {#if rows.length > 0}
    <ul class="outlined" aria-label="The plan's parts">
      {#each rows as { list, kind, index, name, detail }, at (at)}
        <li class="row">
          <strong class="clip name" title={name}>{name}</strong>
          {#if kind !== 'arm'}<span class="badge">{kind}</span>{/if}
          <span class="grow clip muted small" title={detail}>{detail}</span>
          <RemoveButton label="Remove {name}" onclick={() => (plan = withoutItem(plan, list, index))} />
        </li>
      {/each}
    </ul>
  {:else}
    <p class="muted">
      An arm is one way to train a tagger. A grid makes an arm for every combination of what it varies.
    </p>
  {/if}
  <div class="row wrap">
    <button type="button" onclick={() => onadd('arms')}>Add an arm…</button>
    <button type="button" onclick={() => onadd('grids')}>Add a grid…</button>
    <button type="button" class="quiet" onclick={() => onadd('embeddings')}>
      Add an embedding to train…
    </button>
    {#if hasOtherCorpora}<button type="button" class="quiet" onclick={() => onadd('sources')}>
        Add a source model to train…
      </button>{/if}
  </div>
</section>

<style>
  ul {
    max-height: 190px;
    padding: 0 4px 0 10px;
    overflow-y: auto;
  }
  .name {
    max-width: 55%;
  }
</style>
