<!-- An entity's concept in the reader, what decided it, and a way to change it. -->
<script lang="ts">
  import type { Span } from '../../electron/contract/records.ts';
  import Notice from '../components/Notice.svelte';
  import { rangesOf } from '../reader/layout.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { causeOfConcept, conceptNames } from './concept-words.ts';
  import ConceptDialog from './ConceptDialog.svelte';

  let { documentId, layerId, span }: { documentId: number; layerId: number; span: Span } = $props();
  const { dialogs } = getApp();
  const mention = $derived({ documentId, layerId, pieces: rangesOf(span), label: span.label });
  const found = new Query('concepts.ofMention', () => mention);
  const present = $derived(found.value);
  const concepts = $derived(span.concept ? [span.concept, ...(span.otherConcepts ?? [])] : []);
  const codes = $derived(concepts.flatMap((own) => own.codes.map(({ system, code }) => `${system} ${code}`)));
  const details = $derived([present && causeOfConcept(present), ...codes].filter(Boolean).join(' · '));
</script>

{#if (found.loading ? found.latest : present) !== null}
  <div class="row" role="group" aria-label="Concept of this entity">
    <span class="fixed muted small"><strong>Concept</strong></span>
    <span class={['clip name', { muted: concepts.length === 0 }]} title={conceptNames(concepts)}>
      {conceptNames(concepts)}
    </span>
    <span class="grow clip muted small" title={details}>{details}</span>
    <button
      class="fixed"
      onclick={() => present && dialogs.show(ConceptDialog, { mention, present })}
      aria-disabled={!present}
    >
      Change concept…
    </button>
  </div>
{/if}
<Notice text={found.error} />

<style>
  button {
    height: 26px;
  }
</style>
