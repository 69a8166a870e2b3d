<!-- One scanned page with its boxes, which scrolls to the words in question. -->
<script lang="ts">
  import type { Range } from '../../electron/contract/records.ts';
  import type { Box, NotePage } from '../../electron/contract/scans.ts';
  import { around, boxesOf, padded, wordAt } from './boxes.ts';
  import Picture from './Picture.svelte';
  import type { ShownPage } from './shown-page.svelte.ts';

  const MARGIN_PX = 8;
  const REACH_PX = 8;

  interface Props {
    page: NotePage;
    shown: ShownPage;
    /** At 1 the page is as wide as its frame. */
    zoom: number;
    chosen: Range[];
    doubts: Range[];
    found: Range | undefined;
    /** A part to scroll to, rather than those words. */
    part: Box | undefined;
    onfind: (word: Range) => void;
  }
  let { page, shown, zoom, chosen, doubts, found, part, onfind }: Props = $props();
  let frame = $state<HTMLElement>();
  let [frameWidth, frameHeight] = $state([0, 0]);

  const width = $derived(Math.max(1, frameWidth - 2 * MARGIN_PX) * zoom);
  const scale = $derived(width / page.width);
  const chosenBoxes = $derived(boxesOf(shown.words, chosen));
  const foundBoxes = $derived(boxesOf(shown.words, found ? [found] : []));
  const doubtBoxes = $derived(
    boxesOf(
      shown.words,
      doubts.filter(([start]) => start >= page.start && start < page.end),
    ),
  );
  // As text, so that the same place after a refresh does not undo the user's scrolling.
  const sought = $derived(JSON.stringify(part ? [part] : foundBoxes.length > 0 ? foundBoxes : chosenBoxes));
  const pageId = $derived(page.pageId);

  $effect(() => {
    void pageId;
    frame?.scrollTo(0, 0);
  });

  $effect(() => {
    const boxes: Box[] = JSON.parse(sought);
    if (!frame || boxes.length === 0) return;
    const fits = (box: Box): boolean => box[2] * scale <= frameWidth && box[3] * scale <= frameHeight;
    const [left, top, across, down] = (fits(around(boxes)) ? around(boxes) : boxes[0]).map(
      (own) => own * scale,
    );
    const centred = (at: number, from: number, size: number, room: number): number =>
      from >= at && from + size + 2 * MARGIN_PX <= at + room
        ? at
        : from + MARGIN_PX - Math.max(MARGIN_PX, (room - size) / 2);
    frame.scrollTo(
      centred(frame.scrollLeft, left, across, frameWidth),
      centred(frame.scrollTop, top, down, frameHeight),
    );
  });

  function find({ currentTarget, clientX, clientY }: MouseEvent): void {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    const word = wordAt(shown.words, (clientX - left) / scale, (clientY - top) / scale, REACH_PX / scale);
    if (word) onfind([word.start, word.end]);
  }
</script>

{#snippet marks(kind: string, boxes: Box[], margin: number)}
  {#each boxes as box, at (at)}
    {const [left, top, across, down] = $derived(padded(box, margin / scale).map((own) => `${own * scale}px`))}
    <div data-box={kind} style:left style:top style:width={across} style:height={down}></div>
  {/each}
{/snippet}

<!-- The keys reach each entity in the text, and each doubtful word in the bar above. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions -->
<div
  class="frame"
  role="group"
  aria-label="Page"
  tabindex="0"
  bind:this={frame}
  bind:clientWidth={frameWidth}
  bind:clientHeight={frameHeight}
  style:padding="{MARGIN_PX}px"
>
  <div
    class="paper"
    role="img"
    aria-label="The scan of page {page.number}"
    aria-busy={!shown.picture}
    style:width="{width}px"
    style:height="{page.height * scale}px"
    onclick={find}
  >
    {#if shown.picture}
      <Picture picture={shown.picture} part={[0, 0, shown.picture.width, shown.picture.height]} {width} />
      {@render marks('unread', page.unread, 3)}
      <!-- In the margin, where it covers none of the words that someone must read. -->
      {#each page.unread as [, top], at (at)}<span style:top="{top * scale}px">Not read</span>{/each}
      {@render marks('found', foundBoxes, 2)}
      {@render marks('doubtful', doubtBoxes, 1)}
      {@render marks('chosen', chosenBoxes, 3)}
    {/if}
  </div>
</div>

<style>
  .frame {
    display: grid;
    flex: 1;
    min-height: 0;
    overflow: auto scroll;
    outline-offset: -2px;
    background: var(--rail);
  }
  /* Paper is white in both themes, so what is drawn on it has colours of its own. */
  .paper {
    position: relative;
    margin: 0 auto;
    overflow: hidden;
    outline: 1px solid var(--line);
    background: #fff;
    cursor: pointer;
  }
  [data-box] {
    position: absolute;
  }
  [data-box='chosen'] {
    border-radius: 2px;
    outline: 2px solid #0f6e73;
  }
  [data-box='doubtful'] {
    outline: 1.5px dashed #a35a00;
  }
  [data-box='found'] {
    border-bottom: 2px solid #1b242b;
    background: #ffe066;
    mix-blend-mode: multiply;
  }
  [data-box='unread'] {
    outline: 2px dotted #b3261e;
    background: rgb(179 38 30 / 0.05);
  }
  span {
    position: absolute;
    left: 0;
    padding: 0 2px;
    background: #b3261e;
    color: #fff;
    font-size: 10px;
    font-weight: 600;
    white-space: nowrap;
  }
</style>
