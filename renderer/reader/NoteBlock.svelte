<script lang="ts" module>
  import type { Range } from '../../electron/contract/records.ts';
  import { runsOf, type Block, type Highlight, type Piece, type Run, type ScanMarks } from './layout.ts';

  /** The handlers get the entities at the pointer, outermost first. */
  export interface Marking extends ScanMarks {
    current: Highlight | undefined;
    /** Given in the editor, where the current entity also has handles. */
    selected?: Range[];
    onhover?: (spans: Highlight[], event: MouseEvent) => void;
    onpress?: (spans: Highlight[]) => void;
    onchoose?: (spans: Highlight[]) => void;
  }
</script>

<script lang="ts">
  import { hueOf } from '../common/label-colours.ts';
  import { qualifiersOf } from './fact-words.ts';

  const MOST_UNDERLINES = 3;

  let {
    text,
    block,
    current,
    selected,
    doubts,
    found,
    ondoubt,
    onhover,
    onpress,
    onchoose,
  }: Marking & { text: string; block: Block } = $props();
  const inBlock = (ranges: Range[] = []): Range[] =>
    ranges.filter(([start, end]) => start < block.end && end > block.start);
  // As text, so that a selection which moves in another block does not redraw this one.
  const markedHere = $derived(
    JSON.stringify([selected, doubts, found && [found]].map((own) => inBlock(own))),
  );
  const marked: Range[][] = $derived(JSON.parse(markedHere));
  const [selectedHere, doubtsHere, foundHere] = $derived(marked);
  const adjustable = $derived(selected && current);
  const runs = $derived(runsOf(text, block, selectedHere));
  const scanMarks = $derived([...doubtsHere, ...foundHere]);

  const innermost = ({ covering }: Run): Highlight => covering[covering.length - 1].span;
  const rangeOver = (run: Run, ranges: Range[]): Range | undefined =>
    ranges.find(([start, end]) => start <= run.start && run.end <= end);
  const isSelected = (run: Run): boolean => rangeOver(run, selectedHere) !== undefined;

  /** One line for each entity over these words, so that overlaps show. */
  function underlines(covering: Piece[]): string {
    return covering
      .filter(({ span }) => !span.suggested)
      .slice(-MOST_UNDERLINES)
      .reverse()
      .map(({ span }, depth) => `0 ${2 * depth + 2}px hsl(${hueOf(span.label)} var(--label-line))`)
      .join();
  }

  /** The editor shows no assertion, status or time, since those of a suggestion could be out of date. */
  const qualifiers = ({ span }: Piece): string[] => (selected ? [] : qualifiersOf(span));

  function tagOf(piece: Piece): string {
    const { span, part, parts } = piece;
    const doubt = span.doubtful && !selected ? ['doubtful'] : [];
    return `${[span.label, ...qualifiers(piece), ...doubt].join(' · ')}${parts > 1 ? ` ${part}/${parts}` : ''}${span.suggested ? '?' : ''}`;
  }

  /** One set of listeners serves the block: a mark or tag says which run, and which of its endings, it is. */
  function spansAt({ target }: MouseEvent): Highlight[] {
    const data = (target as Element).closest<HTMLElement>('[data-run]')?.dataset;
    const run = data && runs[Number(data.run)];
    if (!run) return [];
    return (data.ending ? [run.ending[Number(data.ending)]] : run.covering).map(({ span }) => span);
  }

  function choose(event: MouseEvent): void {
    const start = (event.target as HTMLElement).dataset.doubt;
    const doubt = doubtsHere.find(([own]) => String(own) === start);
    onchoose?.(spansAt(event));
    if (doubt) ondoubt?.(doubt);
  }
</script>

<!-- A scan's marks lie inside the runs, or an entity's outline would be cut up, and cross its letters. -->
<!-- prettier-ignore -->
{#snippet words(run: Run)}{#if scanMarks.length === 0}{run.text}{:else}{#each runsOf(text, { ...run, pieces: [] }, scanMarks) as part (part.start)}<span
  class={{ doubtful: rangeOver(part, doubtsHere), found: rangeOver(part, foundHere) && !isSelected(run) }}
  data-doubt={rangeOver(part, doubtsHere)?.[0]}
>{part.text}</span>{/each}{/if}{/snippet}

<!-- White space is shown as it stands, so the markup must add none. Tags are drawn by CSS, and never copied. -->
<!-- svelte-ignore a11y_no_static_element_interactions, a11y_click_events_have_key_events, a11y_mouse_events_have_key_events -->
<!-- prettier-ignore -->
<div
  class="block"
  data-start={block.start}
  data-end={block.end}
  onmouseover={(event) => onhover?.(spansAt(event), event)}
  onmouseleave={(event) => onhover?.([], event)}
  onmousedown={(event) => onpress?.(spansAt(event))}
  onclick={choose}
>{#each runs as run, index (run.start)}{#if run.covering.length === 0}<span class={{ selected: isSelected(run) }}>{@render words(run)}</span>{:else}<mark
  class={{ current: run.covering.some((piece) => piece.span === current), selected: isSelected(run), suggested: innermost(run).suggested }}
  style:--hue={hueOf(innermost(run).label)}
  style:box-shadow={underlines(run.covering)}
  data-run={index}
>{@render words(run)}{#if adjustable?.start === run.start}<span data-handle="start"></span>{/if}{#if adjustable?.end === run.end}<span data-handle="end"></span>{/if}</mark>{#each run.ending as piece, ending (ending)}<span
  class={['tag', { suggested: piece.span.suggested, qualified: qualifiers(piece).length > 0 }]}
  style:--hue={hueOf(piece.span.label)}
  data-tag={tagOf(piece)}
  data-run={index}
  data-ending={ending}
></span>{/each}{/if}{/each}</div>

<style>
  .block {
    max-width: 860px;
    padding: 0 24px;
    font-size: 14px;
    line-height: 1.95;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  mark,
  .tag {
    padding: 1px 0;
    background: hsl(var(--hue) var(--label-ground));
    color: inherit;
    cursor: pointer;
  }
  mark.current {
    position: relative;
    outline: 2px solid var(--text);
    outline-offset: 1px;
    border-radius: 2px;
  }
  .tag {
    border-radius: 0 3px 3px 0;
    box-shadow: 0 2px hsl(var(--hue) var(--label-line));
  }
  .tag::after {
    padding: 0 3px 0 5px;
    color: hsl(var(--hue) var(--label-text));
    content: attr(data-tag);
    font-size: 10px;
    font-weight: 700;
    line-height: 1;
    vertical-align: 1px;
    white-space: nowrap;
  }
  .qualified {
    border-left: 3px solid hsl(var(--hue) var(--label-ground));
    background: hsl(var(--hue) var(--label-text));
  }
  .qualified::after {
    color: var(--surface);
  }
  .suggested {
    border-bottom: 2px dashed hsl(var(--hue) var(--label-line));
    background: hsl(var(--hue) var(--label-ground) / 0.35);
    box-shadow: none;
  }
  .found {
    background: var(--match);
    box-shadow: 0 0 0 1px var(--warning);
  }
  .selected {
    padding: 3px 0;
    background: var(--accent);
    color: var(--on-accent);
  }
  [data-handle] {
    position: relative;
    cursor: ew-resize;
  }
  [data-handle]::after {
    position: absolute;
    z-index: 1;
    width: 11px;
    height: 11px;
    border: 1px solid var(--surface);
    border-radius: 50%;
    background: var(--text);
    content: '';
  }
  /* It follows the words in the markup: before them, it would stay behind when they wrap to the next line. */
  [data-handle='start'] {
    position: absolute;
    top: 1px;
    left: 0;
  }
  [data-handle='start']::after {
    top: -10px;
    left: -9px;
  }
  [data-handle='end']::after {
    bottom: -10px;
    left: -4px;
  }
</style>
