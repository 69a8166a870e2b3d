<script lang="ts">
  import { codeText, type FoundConcept } from '../../electron/contract/concepts/concept.ts';
  import { plural } from '../common/words.ts';
  import SearchBox from '../components/fields/SearchBox.svelte';
  import ListBox from '../components/ListBox.svelte';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { browsingIn } from './browsing.ts';
  import ConceptDetails from './ConceptDetails.svelte';

  const LISTED = 200;

  let { name }: { name: string } = $props();
  const { place } = getApp();
  const kept = $derived(browsingIn(place, name));
  const search = new Query('vocabularies.search', () => ({ name, words: kept.words, limit: LISTED }), {
    delayMs: 120,
  });
  const found = $derived(search.latest ?? []);
  const code = $derived(kept.code ?? found.at(0)?.code);

  function detailOf({ code, name, source, matched }: FoundConcept): string {
    const own = source ? codeText(source) : code;
    return matched === name || matched === code ? own : `${own} · found as “${matched}”`;
  }

  function status(): string {
    if (!search.latest) return 'Searching…';
    if (kept.words.trim() === '') return 'Concepts with none above them. Search for any other.';
    if (found.length === 0) return 'No concept has these words or this code.';
    return found.length < LISTED ? plural(found.length, 'concept') : `The first ${LISTED} concepts`;
  }
</script>

<div class="browser">
  <div class="stack tight results">
    <div class="row">
      <SearchBox
        label="Search concepts"
        placeholder="Search by name or code"
        bind:value={() => kept.words, (words) => Object.assign(kept, { words, code: undefined })}
      />
    </div>
    <Notice text={search.error} />
    <p class="muted small" role="status">{status()}</p>
    {#if found.length > 0}
      <div class="pane outlined">
        <ListBox
          label="Concepts"
          rows={found}
          isSelected={(row) => row.code === code}
          onselect={(row) => (kept.code = row.code)}
        >
          {#snippet children(row)}
            <div class="item">
              <div class="break">{row.name}</div>
              <div class="muted small clip">{detailOf(row)}</div>
            </div>
          {/snippet}
        </ListBox>
      </div>
    {/if}
  </div>
  {#if code !== undefined}<ConceptDetails vocabulary={name} {code} />{/if}
</div>

<style>
  .browser {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    align-items: start;
    gap: 20px;
  }
  .results {
    position: sticky;
    top: 0;
    height: max(260px, 100vh - 270px);
  }
  .outlined {
    overflow: hidden;
  }
  .item {
    padding: 6px 10px;
  }
</style>
