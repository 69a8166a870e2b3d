<script lang="ts" module>
  const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3, 4];
  /** On a narrower page, ordinary print is too small to tell one digit from another. */
  const LEGIBLE_PX = 520;

  export const legibleZoom = (frameWidth: number): number =>
    ZOOMS.find((zoom) => zoom >= 1 && zoom * frameWidth >= LEGIBLE_PX) ?? 1;
</script>

<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { pageState, type NotePage } from '../../electron/contract/scans.ts';
  import StepButton from './StepButton.svelte';

  let {
    pages,
    position = $bindable(),
    zoom = $bindable(),
  }: { pages: NotePage[]; position: number; zoom: number } = $props();
  // A partly scanned file has pages that are not among them.
  const isWholeFile = $derived(pages.every(({ number }, at) => number === at + 1));
  const [smaller, larger] = $derived([-1, 1].map((by) => ZOOMS[ZOOMS.indexOf(zoom) + by]));

  function nameOf(page: NotePage, at: number): string {
    const place = `${at + 1} of ${pages.length}`;
    const state = pageState(page);
    return `${isWholeFile ? `Page ${place}` : `Page ${page.number}, scan ${place}`}${state === 'read' ? '' : ` (${state})`}`;
  }
</script>

<div class="row fixed controls">
  <StepButton name="Previous page" Icon={ChevronLeft} can={position > 0} onclick={() => position--} />
  <select aria-label="Page shown" bind:value={position}>
    {#each pages as page, at (at)}<option value={at}>{nameOf(page, at)}</option>{/each}
  </select>
  <StepButton
    name="Next page"
    Icon={ChevronRight}
    can={position < pages.length - 1}
    onclick={() => position++}
  />
  <span class="grow"></span>
  <StepButton name="Zoom out" Icon={ZoomOut} can={Boolean(smaller)} onclick={() => (zoom = smaller)} />
  <button class="quiet" title="Make the page as wide as its frame" onclick={() => (zoom = 1)}>Fit</button>
  <StepButton name="Zoom in" Icon={ZoomIn} can={Boolean(larger)} onclick={() => (zoom = larger)} />
</div>

<style>
  .controls {
    gap: 2px;
    height: 34px;
    padding: 0 6px;
    border-bottom: 1px solid var(--line);
  }
  select[aria-label],
  button {
    height: 26px;
  }
</style>
