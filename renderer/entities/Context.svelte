<!-- Some words of a note, on one line between their neighbours. -->
<script lang="ts">
  import { oneLine } from '../common/words.ts';

  let { before, text, after }: Record<'before' | 'text' | 'after', string> = $props();
</script>

<span class="context muted small">
  <span class="before"><span>{oneLine(before)}</span></span><strong class="clip">{text}</strong><span
    class="after clip"
  >
    {oneLine(after)}
  </span>
</span>

<style>
  .context {
    display: flex;
    overflow: hidden;
  }
  .before,
  .context .after {
    white-space: pre;
  }
  /* Keeps the words nearest to the entity, and fades the rest. */
  .before {
    display: flex;
    flex: none;
    justify-content: end;
    width: 32%;
    overflow: hidden;
    mask-image: linear-gradient(to right, transparent, black 24px);
  }
  strong {
    flex: none;
    max-width: 50%;
    color: var(--text);
  }
</style>
