<!-- The list of pages or of what a search found, beside one page. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { plural } from '../common/words.ts';
  import SearchBox from '../components/fields/SearchBox.svelte';
  import Article from './Article.svelte';
  import type { Topic } from './markdown.ts';
  import Matches from './Matches.svelte';
  import { pages } from './pages.ts';
  import { search } from './search.ts';

  /** `top` is how far the page had been scrolled when it was left. */
  type Visit = Topic & { top?: number };

  let { start }: { start: Topic } = $props();
  let visits = $derived<Visit[]>([start]);
  let query = $state('');
  let sheet: HTMLElement;

  const visit = $derived(visits[visits.length - 1]);
  const page = $derived(pages.find(({ name }) => name === visit.page) ?? pages[0]);
  const isSearching = $derived(query.trim() !== '');
  const hits = $derived(search(pages, query));
  const contents = $derived(
    pages.flatMap((listed) =>
      listed.sections
        .filter(({ depth }) => depth <= (listed === page ? 2 : 1))
        .map((section) => ({ page: listed, section, snippet: '' })),
    ),
  );

  function go(topic: Topic): void {
    visits = [...visits.slice(0, -1), { ...visit, top: sheet.scrollTop }, topic];
  }

  function clearOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !query) return;
    event.stopPropagation();
    query = '';
  }

  $effect(() => {
    const { anchor = page.sections[0].anchor, top } = visit;
    const heading = sheet.querySelector<HTMLElement>(`[data-anchor="${CSS.escape(anchor)}"]`);
    heading?.focus({ preventScroll: true });
    if (top === undefined) heading?.scrollIntoView();
    else sheet.scrollTop = top;
  });
</script>

<div class="panes">
  <div class="pane side">
    <!-- svelte-ignore a11y_no_static_element_interactions -->
    <div class="row find pane-head" onkeydown={clearOnEscape}>
      <button
        type="button"
        class="icon"
        aria-label="Back"
        title="Back"
        disabled={visits.length < 2}
        onclick={() => (visits = visits.slice(0, -1))}
      >
        <ArrowLeft size={16} />
      </button>
      <SearchBox label="Search the manual" bind:value={query} />
    </div>
    {#if isSearching}
      <p class="muted small count" role="status">
        {hits.length > 0 ? plural(hits.length, 'section') : 'Nothing found. Try other words.'}
      </p>
    {/if}
    <nav aria-label={isSearching ? 'Search results' : 'Pages'}>
      {#each isSearching ? hits : contents as { page: { name, title }, section, snippet } (section)}
        {const { anchor, depth } = $derived(section)}
        <button
          type="button"
          class={['quiet', { section: !isSearching && depth > 1 }]}
          aria-current={name === page.name && (isSearching ? anchor === visit.anchor : depth === 1)}
          onclick={() => go({ page: name, anchor })}
        >
          <span class="title">{isSearching && depth > 1 ? `${title} › ` : ''}{section.title}</span>
          {#if snippet}<span class="muted small"><Matches text={snippet} {query} /></span>{/if}
        </button>
      {/each}
    </nav>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="sheet" role="group" aria-label="Page" tabindex="0" bind:this={sheet}>
    <Article {page} {query} onfollow={go} />
  </div>
</div>

<style>
  .pane.side {
    flex-basis: 270px;
  }

  .find {
    padding: 10px 12px 10px 8px;
  }

  .count {
    padding: 8px 16px 0;
  }

  nav {
    padding: 8px;
    overflow-y: auto;
  }

  nav button.quiet {
    display: grid;
    justify-content: start;
    gap: 0;
    width: 100%;
    height: auto;
    padding: 4px 8px;
    outline-offset: -2px;
    color: var(--text);
    overflow-wrap: anywhere;
    text-align: left;
    white-space: normal;
  }

  nav button.section {
    padding: 2px 8px 2px 20px;
    color: var(--muted);
  }

  nav button[aria-current='true'] {
    background: var(--selected);
  }

  button:not(.section) .title {
    font-weight: 600;
  }
</style>
