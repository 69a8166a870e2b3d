<!-- One patient's entities, note by note. -->
<script lang="ts" module>
  import type { Span } from '../../electron/contract/records.ts';

  export type Evidence = Span & { documentId: number };
</script>

<script lang="ts">
  import { valuesText } from '../../electron/contract/concepts/values.ts';
  import type { EntityFilter, Visit } from '../../electron/contract/entities.ts';
  import { dayAndTime } from '../common/dates.ts';
  import { hueOf } from '../common/label-colours.ts';
  import FactBadges from '../components/FactBadges.svelte';
  import Notice from '../components/Notice.svelte';
  import Trends from '../measurements/Trends.svelte';
  import { PagedQuery } from '../state/paged-query.svelte.ts';
  import Checkbox from '../components/fields/Checkbox.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import PatientConcepts from './PatientConcepts.svelte';

  interface Props {
    layerId: number;
    filter: EntityFilter;
    narrowed: boolean;
    patient: string;
    onopen: (evidence: Evidence) => void;
  }
  let { layerId, filter, narrowed, patient, onopen }: Props = $props();
  let showsAll = $state(false);
  const kept = getApp().place.remember('view of a patient', { byConcept: false });
  const shown = $derived({ ...(showsAll ? {} : filter), patient });
  const visits = new PagedQuery('entities.timeline', () => ({ layerId, filter: shown }));

  const firstValue = $derived(
    visits.rows.flatMap(({ entities }) => entities).find(({ values }) => values)?.values![0],
  );

  /** In the note's order, so that what follows a section is not shown under its heading. */
  function byHeading(entities: Visit['entities']): { heading?: string; own: Visit['entities'] }[] {
    const groups: ReturnType<typeof byHeading> = [];
    for (const entity of entities) {
      const last = groups.at(-1);
      if (last && last.heading === entity.heading) last.own.push(entity);
      else groups.push({ heading: entity.heading, own: [entity] });
    }
    return groups;
  }
</script>

<section class="sheet stack" aria-label="Patient {patient}">
  <div class="row wrap">
    <h2 class="grow clip" title={patient}>Patient {patient}</h2>
    {#if narrowed}<Checkbox label="Show all their entities" bind:checked={showsAll} />{/if}
    <Checkbox label="Group by concept" bind:checked={kept.byConcept} />
  </div>
  <Notice text={visits.error} />
  <Trends
    {layerId}
    {patient}
    sought={narrowed && !showsAll ? firstValue?.test : undefined}
    onopen={({ span, documentId }) => onopen({ ...span, documentId })}
  />
  {#if kept.byConcept}
    <PatientConcepts {layerId} filter={shown} {onopen} />
  {:else}
    <ol>
      {#each visits.rows as { documentId, recordId, date, time, type, entities } (documentId)}
        <li class="stack tight">
          <div class="row">
            <strong class="fixed">{dayAndTime({ date, time }) ?? 'No date'}</strong>
            <span class="clip muted">{type ? `${type} · ` : ''}{recordId}</span>
          </div>
          {#each byHeading(entities) as { heading, own }, index (index)}
            <div class="row wrap">
              {#if heading}<span class="clip muted small heading">{heading}</span>{/if}
              {#each own as entity (entity)}
                <button
                  class={{
                    other: entity.assertion !== 'present' || (entity.status ?? 'active') !== 'active',
                  }}
                  style:--hue={hueOf(entity.label)}
                  title={entity.label}
                  onclick={() => onopen({ ...entity, documentId })}
                >
                  <span class="clip">{entity.text}</span>{#if entity.values}<strong class="fixed">
                      {valuesText(entity.values)}
                    </strong>{/if}<FactBadges span={entity} />
                </button>
              {/each}
            </div>
          {/each}
        </li>
      {/each}
    </ol>
    {#if visits.rows.length < (visits.total ?? 0)}<div>
        <button onclick={() => visits.loadMore()}>Show later notes</button>
      </div>{/if}
  {/if}
</section>

<style>
  ol {
    margin: 0 0 0 5px;
    padding: 0;
    border-left: 2px solid var(--line);
    list-style: none;
  }
  li {
    position: relative;
    padding: 0 0 18px 16px;
  }
  li::before {
    position: absolute;
    top: 5px;
    left: -6px;
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: var(--accent);
    content: '';
  }
  .heading {
    max-width: 100%;
    margin-right: 4px;
  }
  li .wrap {
    gap: 4px;
  }
  li button {
    max-width: 100%;
    height: 24px;
    padding: 0 7px;
    border-color: transparent;
    background: hsl(var(--hue) var(--label-ground));
    color: hsl(var(--hue) var(--label-text));
    font-size: 12px;
  }
  li button.other {
    border: 1px dashed hsl(var(--hue) var(--label-line));
    background: none;
  }
</style>
