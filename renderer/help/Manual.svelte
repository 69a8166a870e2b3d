<!-- The list of pages or of what a search found, beside one page. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { plural } from '../common/words.ts';
  import SearchBox from '../components/SearchBox.svelte';
  import Article from './Article.svelte';
  import type { Topic } from './markdown.ts';
  import Matches from './Matches.svelte';
  import { pages } from './pages.ts';
  import { search } from './search.ts';

  /** `top` is how far the page had been scrolled when it was left. */
  type Visit = Topic & { top?: number };

  let { start }: { start: Topic } = $props();
  let trail = $derived<Visit[]>([start]);
  let query = $state('');
  let sheet: HTMLElement;

  const visit = $derived(trail[trail.length - 1]);
  const page = $derived(pages.find(({ name }) => name === visit.page) ?? pages[0]);
  const hits = $derived(search(pages, query));

  function go(topic: Topic): void {
    trail = [...trail.slice(0, -1), { ...visit, top: sheet.scrollTop }, topic];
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
    <div class="row find" onkeydown={clearOnEscape}>
      <button
        type="button"
        class="icon"
        aria-label="Back"
        title="Back"
        disabled={trail.length < 2}
        onclick={() => (trail = trail.slice(0, -1))}
      >
        <ArrowLeft size={16} />
      </button>
      <SearchBox label="Search the manual" bind:value={query} />
    </div>
    {#if query.trim()}
      <p class="muted small count" role="status">
        {hits.length > 0 ? plural(hits.length, 'section') : 'Nothing found. Try fewer words.'}
      </p>
      <nav aria-label="Search results">
        {#each hits as { page: { name, title }, section, snippet } (section)}
          <button
            type="button"
            class="quiet"
            aria-current={name === visit.page && section.anchor === visit.anchor}
            onclick={() => go({ page: name, anchor: section.anchor })}
          >
            <strong>{section.depth > 1 ? `${title} › ` : ''}{section.title}</strong>
            <span class="muted small"><Matches text={snippet} {query} /></span>
          </button>
        {/each}
      </nav>
    {:else}
      <nav aria-label="Pages">
        {#each pages as { name, title, sections } (name)}
          <button
            type="button"
            class="quiet"
            aria-current={name === page.name}
            onclick={() => go({ page: name })}
          >
            <strong>{title}</strong>
          </button>
          {#each name === page.name ? sections.filter(({ depth }) => depth === 2) : [] as section (section)}
            <button
              type="button"
              class="quiet section"
              onclick={() => go({ page: name, anchor: section.anchor })}
            >
              {section.title}
            </button>
          {/each}
        {/each}
      </nav>
    {/if}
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
    border-bottom: 1px solid var(--line);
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

  strong {
    font-weight: 600;
  }
</style>
