<script lang="ts">
  import {
    codeText,
    type Code,
    type ListedConcept,
    type NameRole,
  } from '../../electron/contract/concepts/concept.ts';
  import { focusScreen } from '../common/focus.ts';
  import { count } from '../common/words.ts';
  import Facts from '../components/Facts.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { showConcept } from './browsing.ts';

  const ROLES: Record<NameRole, string | null> = {
    synonym: null,
    abbreviation: 'abbreviation',
    brand: 'brand',
    ambiguous: 'only in context',
    related: 'related',
  };

  let { vocabulary, code }: { vocabulary: string; code: string } = $props();
  const { place } = getApp();
  const view = new Query('vocabularies.concept', () => ({ name: vocabulary, code }));
  const concept = $derived(view.latest);
  let heading = $state<HTMLElement>();

  const codeList = (codes: Code[]): string | null => codes.map(codeText).join(', ') || null;

  /** The clicked link is removed, so the focus moves to an element that stays. */
  function follow(to: ListedConcept & { vocabulary?: string }): void {
    showConcept(place, to.vocabulary ?? vocabulary, to.code);
    if (to.vocabulary) focusScreen();
    else heading?.focus();
  }
</script>

{#snippet links(title: string, concepts: (ListedConcept & { vocabulary?: string })[], more = 0)}
  {#if concepts.length > 0}
    <div class="stack tight">
      <h4>{title}</h4>
      <ul aria-label={title}>
        {#each concepts as other (`${other.vocabulary} ${other.code}`)}
          <li>
            <button class="link" onclick={() => follow(other)}>{other.name}</button>
            {#if other.source}<span class="muted small">{codeText(other.source)}</span>{/if}
            {#if other.vocabulary}<span class="muted small">in {other.vocabulary}</span>{/if}
          </li>
        {/each}
      </ul>
      {#if more > 0}<p class="muted">and {count(more)} more</p>{/if}
    </div>
  {/if}
{/snippet}

<section class="stack break" aria-label="Concept" aria-busy={view.loading}>
  <Notice text={view.error} />
  {#if concept}
    <h3 tabindex="-1" bind:this={heading}>{concept.name}</h3>
    <Facts
      facts={{
        [concept.omop ? 'OMOP concept id' : 'Code']: concept.code,
        Kind: concept.type ?? concept.kind,
        'Standard codes': codeList(concept.codes),
        'Classified under': codeList(concept.broaderCodes),
        'Standard in OMOP':
          concept.omop &&
          (concept.omop.standardIds.includes(concept.omop.id)
            ? 'Yes'
            : `No; it maps to ${concept.omop.standardIds.join(', ') || 'no standard concept'}`),
        'Usual unit': concept.unit,
      }}
    />
    {#if concept.synonyms.length > 0}
      <div class="stack tight">
        <h4>Other names</h4>
        <ul aria-label="Other names">
          {#each concept.synonyms as { text, role }, at (at)}
            <li>
              {text}
              {#if ROLES[role]}<span class="muted small">({ROLES[role]})</span>{/if}
            </li>
          {/each}
        </ul>
      </div>
    {/if}
    {@render links('In other vocabularies', concept.equivalents)}
    {@render links('Parents', concept.parents)}
    {@render links('Children', concept.children, concept.childCount - concept.children.length)}
  {/if}
</section>

<style>
  h3 {
    font-size: 16px;
  }
  h4 {
    margin: 0;
  }
  ul {
    display: grid;
    gap: 3px;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .link {
    height: auto;
    font-weight: 400;
    text-align: left;
    white-space: normal;
  }
</style>
