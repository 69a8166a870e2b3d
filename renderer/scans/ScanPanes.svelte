<!-- A scanned note's text and its pages, which follow each other. -->
<script lang="ts" module>
  import type { Snippet } from 'svelte';
  import type { DocumentView, Range } from '../../electron/contract/records.ts';
  import type { ScanMarks } from '../reader/layout.ts';

  export interface ScanProps {
    note: DocumentView;
    /** The pieces of the chosen entity or words. */
    chosen?: Range[];
    /** The other words that it rests on, such as its cue or its dose. */
    related?: Range[];
    /** Brings a word of the text into view. */
    onfind?: (word: Range) => void;
    /** The text. */
    children: Snippet<[ScanMarks]>;
  }
</script>

<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { pageState } from '../../electron/contract/scans.ts';
  import { touches } from './boxes.ts';
  import DoubtBar from './DoubtBar.svelte';
  import PageControls, { legibleZoom } from './PageControls.svelte';
  import PageSheet from './PageSheet.svelte';
  import { ShownPage } from './shown-page.svelte.ts';

  let { note, chosen = [], related = [], onfind, children }: ScanProps = $props();
  const view = getApp().place.remember('scanned pages', { isHidden: false, zoom: null as number | null });
  const scan = new Query('scans.ofNote', () => ({ documentId: note.id }));
  const pages = $derived(scan.value?.pages ?? []);
  const words = $derived(scan.value?.doubtfulWords ?? []);
  const doubts = $derived(
    words.filter(({ isChecked }) => !isChecked).map(({ start, end }): Range => [start, end]),
  );
  const showsPages = $derived(Boolean(note.scan?.pages) && !view.isHidden);
  const unread = $derived(pages.flatMap((page, at) => page.unread.map((box) => ({ at, box }))));

  let width = $state(0);
  const zoom = $derived(view.zoom ?? legibleZoom(width));
  let position = $state(0);
  const page = $derived(showsPages ? pages.at(position) : undefined);
  const shown = new ShownPage(
    () => note.id,
    () => page,
  );

  const chosenKey = $derived(String(chosen));
  /** The word that was clicked or stepped to. It lasts until something else is chosen. */
  let found = $derived<Range | undefined>((void chosenKey, undefined));
  let unreadShown = $derived((void chosenKey, void found, -1));
  const current = $derived.by(() => {
    const touched = words.filter((word) => touches(word, found ? [found] : [...chosen, ...related]));
    return touched.find(({ isChecked }) => !isChecked) ?? touched.at(0);
  });

  const sought = $derived(found ? [found] : chosen);
  const soughtPage = $derived(pages.findIndex((own) => own.start < own.end && touches(own, sought)));
  $effect.pre(() => {
    void [chosenKey, found];
    if (soughtPage >= 0) position = soughtPage;
  });

  const remark = $derived.by(() => {
    if (page && pageState(page) === 'not read')
      return 'This page could not be read, so the text has nothing from it.';
    return page && sought.length > 0 && soughtPage < 0
      ? 'The chosen words are not from a scanned page.'
      : null;
  });

  function point(word: Range): void {
    // Read first, so that a choice which has just changed does not clear the new word.
    void found;
    found = word;
  }

  function find(word: Range): void {
    onfind?.(word);
    point(word);
  }

  function showUnread(): void {
    unreadShown = (unreadShown + 1) % unread.length;
    position = unread[unreadShown].at;
    view.isHidden = false;
  }
</script>

<div class="pane scan">
  <div class="row wrap fixed bar">
    {#if scan.value}
      <DoubtBar {note} {words} {current} offset={sought[0]?.[0] ?? 0} {shown} onfind={find} />
    {/if}
    <div class="row end">
      {#if unread.length > 0}
        <button class="quiet unread" title="Show what could not be read" data-repeats onclick={showUnread}>
          <TriangleAlert size={15} /><span class="clip">{plural(unread.length, 'part')} not read</span>
        </button>
      {/if}
      {#if note.scan?.pages}
        <button class="quiet" onclick={() => (view.isHidden = !view.isHidden)}>
          {view.isHidden ? 'Show page' : 'Hide page'}
        </button>
      {:else}
        <span class="clip muted small">The scan is not in this workspace.</span>
      {/if}
    </div>
  </div>
  <Notice text={scan.error} />
  <div class="panes">
    <div class="pane">{@render children({ doubts, found, ondoubt: point })}</div>
    {#if showsPages}
      <section class="pane pages" aria-label="Scanned page" bind:clientWidth={width}>
        {#if page}
          <PageControls {pages} bind:position bind:zoom={() => zoom, (own) => (view.zoom = own)} />
          <Notice text={shown.error} />
          <PageSheet
            {page}
            {shown}
            {zoom}
            {chosen}
            {doubts}
            {found}
            part={unread[unreadShown]?.at === position ? unread[unreadShown].box : undefined}
            onfind={find}
          />
          {#if remark}<p class="pane-foot small" role="note">{remark}</p>{/if}
        {/if}
      </section>
    {/if}
  </div>
</div>

<style>
  .scan {
    container-type: inline-size;
  }
  .bar {
    gap: 0 8px;
    min-height: 39px;
    padding: 0 10px 0 24px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  .end {
    gap: 0;
    max-width: calc(100% - 185px);
    margin-left: auto;
  }
  button.unread {
    flex: 0 1 auto;
    min-width: 0;
    color: var(--warning);
  }
  .pages {
    border-left: 1px solid var(--line);
  }
  /* Two narrow columns would be harder to read than two low rows. */
  @container (max-width: 719px) {
    .panes {
      flex-direction: column;
    }
    .pages {
      border-top: 1px solid var(--line);
      border-left: 0;
    }
  }
</style>
