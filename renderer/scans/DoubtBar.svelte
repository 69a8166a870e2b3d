<!-- Steps through a note's doubtful words, and shows each beside its picture to be marked as right. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { DocumentView, Range } from '../../electron/contract/records.ts';
  import type { Box, DoubtfulWord } from '../../electron/contract/scans.ts';
  import { messageOf, plural } from '../common/words.ts';
  import { getApp } from '../state/app.svelte.ts';
  import { boxesOf, padded } from './boxes.ts';
  import Picture from './Picture.svelte';
  import type { ShownPage } from './shown-page.svelte.ts';
  import StepButton from './StepButton.svelte';

  const CLIPPING_PX = { width: 130, height: 30 };

  interface Props {
    note: DocumentView;
    words: DoubtfulWord[];
    current: DoubtfulWord | undefined;
    /** Where stepping starts from while no doubtful word is current. */
    offset: number;
    shown: ShownPage;
    onfind: (word: Range) => void;
  }
  let { note, words, current, offset, shown, onfind }: Props = $props();
  const app = getApp();
  const left = $derived(words.filter(({ isChecked }) => !isChecked));
  const box: Box | undefined = $derived(
    current && boxesOf(shown.words, [[current.start, current.end]]).at(0),
  );
  const part = $derived(box && padded(box, box[3] / 4));

  function step(by: 1 | -1): void {
    const from = current?.start ?? offset;
    const { start, end } =
      by > 0
        ? (left.find((word) => word.start >= from && word !== current) ?? left[0])
        : (left.findLast((word) => word.start < from) ?? left[left.length - 1]);
    onfind([start, end]);
  }

  function toggle({ start, end, isChecked }: DoubtfulWord): void {
    // It stays the current word, so that a slip can be taken back.
    onfind([start, end]);
    app
      .change('scans.check', { documentId: note.id, start, isChecked: !isChecked })
      .catch((error) => (app.trouble = messageOf(error)));
  }
</script>

<div class="row fixed count">
  <span class={['fixed', left.length > 0 ? 'doubtful' : 'muted']}>
    {left.length > 0
      ? plural(left.length, 'doubtful word')
      : words.length > 0
        ? 'All checked'
        : 'No doubtful words'}
  </span>
  {#if words.length > 0}
    <span class="row fixed steps">
      <StepButton
        name="Previous doubtful word"
        Icon={ChevronLeft}
        can={left.length > 0}
        onclick={() => step(-1)}
      />
      <StepButton
        name="Next doubtful word"
        Icon={ChevronRight}
        can={left.length > 0}
        onclick={() => step(1)}
      />
    </span>
  {/if}
</div>
<div class={['row word', { reserved: words.length > 0 }]}>
  {#if part && shown.picture}
    <span class="outlined clipping fixed">
      <Picture
        picture={shown.picture}
        {part}
        width={Math.min(CLIPPING_PX.width, (CLIPPING_PX.height * part[2]) / part[3])}
      />
    </span>
  {/if}
  <span class="clip" role="status" aria-label="Current doubtful word">
    {#if current}<span class="muted">{current.isChecked ? 'Checked:' : 'Read as'}</span>
      <strong>{note.text.slice(current.start, current.end)}</strong>{/if}
  </span>
  {#if current}
    <button class="mark" onclick={() => toggle(current)}>
      {current.isChecked ? 'Take back' : 'Mark as right'}
    </button>
  {:else if left.length > 0}
    <span class="clip muted hint">Choose a doubtful word to check it.</span>
  {/if}
</div>

<style>
  .count {
    height: 38px;
  }
  .word {
    flex: 1 1 0;
  }
  .hint {
    margin-left: -8px;
  }
  .steps {
    gap: 0;
    margin: 0 -4px;
  }
  .clipping {
    overflow: hidden;
  }
  strong {
    font-size: 15px;
  }
  .mark {
    height: 26px;
    padding: 0 8px;
  }
  /* It gets a row of its own, which is there before it is needed so that the text never moves. */
  @container (max-width: 799px) {
    .reserved {
      flex-basis: 100%;
      order: 1;
      height: 34px;
      margin: -4px 0 2px;
    }
  }
</style>
