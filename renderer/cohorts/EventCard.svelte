<!-- A concept, its bounds if it is a test, and its other conditions folded away. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { isBounded, type ClinicalEvent } from '../../electron/contract/cohorts/definition.ts';
  import { qualifiersOf } from '../../electron/contract/cohorts/wording.ts';
  import { CORE } from '../../electron/contract/concepts/concept.ts';
  import { plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import RemoveButton from '../components/RemoveButton.svelte';
  import { Query } from '../state/query.svelte.ts';
  import BoundFields from './BoundFields.svelte';
  import { getBuilder } from './builder-context.ts';
  import EventFields from './EventFields.svelte';

  interface Props {
    event: ClinicalEvent;
    isTimed: boolean;
    /** In words, what `children` ask. */
    further?: string[];
    onremove: () => void;
    children?: Snippet;
  }
  let { event = $bindable(), isTimed, further = [], onremove, children }: Props = $props();
  const builder = getBuilder();
  const meaning = new Query('cohorts.concept', () => ({
    ...builder.source,
    concept: event.concept,
    vocabulary: event.vocabulary,
    isBounded: isBounded(event),
    above: event.above,
    below: event.below,
    atLeast: event.atLeast,
    atMost: event.atMost,
  }));
  const concept = $derived(meaning.latest);
  const name = $derived(concept?.name ?? event.concept);
  const conditions = $derived([...qualifiersOf(event), ...further]);
  let isOpen = $state(false);
</script>

<div class="card outlined stack tight" role="group" aria-label={name}>
  <div class="row">
    <span class="grow break">
      <strong>{name}</strong>
      {#if concept && concept.vocabulary !== CORE}<span class="badge">{concept.vocabulary}</span>{/if}
      {#if concept?.below.count}<span class="muted small">
          and {plural(concept.below.count, 'narrower concept')}
        </span>{/if}
    </span>
    <RemoveButton label="Remove {name}" title="Remove" onclick={onremove} />
  </div>
  <Notice text={meaning.error} />
  {#if isBounded(event) || (concept && (concept.kind ?? 'test') === 'test')}
    <BoundFields bind:event {name} units={concept?.units ?? []} />
  {/if}
  <details bind:open={isOpen}>
    <summary class={['small', { set: conditions.length > 0 }]}>
      {conditions.length > 0 ? `Conditions: ${conditions.join(', ')}` : 'Conditions'}
    </summary>
    {#if isOpen}
      <div class="stack fields">
        {#if concept?.below.count}
          {const { count, names } = $derived(concept.below)}
          <p class="muted small">
            It takes in {names.join('; ')}{count > names.length
              ? `; and ${plural(count - names.length, 'other')}`
              : ''}.
          </p>
        {/if}
        <EventFields bind:event {isTimed} hasStatus={concept?.kind !== 'problem'} />
        {@render children?.()}
      </div>
    {/if}
  </details>
</div>

<style>
  .card {
    gap: 2px;
    padding: 4px 4px 8px 10px;
    background: var(--surface);
  }
  details[open] > summary {
    margin-bottom: 6px;
  }
  summary {
    font-weight: 400;
  }
  summary.set {
    color: var(--text);
  }
  .fields {
    gap: 10px;
    padding-right: 6px;
  }
</style>
