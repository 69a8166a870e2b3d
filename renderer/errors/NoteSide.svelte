<!-- One note, as one of the sources marks it. -->
<script lang="ts">
  import type { DocumentView, Span } from '../../electron/contract/records.ts';
  import Notice from '../components/Notice.svelte';
  import NoteText from '../reader/NoteText.svelte';
  import { Query } from '../state/query.svelte.ts';
  import type { NamedSource } from './sources.ts';
  import SourceSelect from './SourceSelect.svelte';

  interface Props {
    label: string;
    note: DocumentView;
    sources: NamedSource[];
    chosen: NamedSource;
    /** This side's span of the error, or else the other side's. */
    place: Span;
    /** One side is enough for a scan, which is the same for both. */
    showsScan?: boolean;
  }
  let { label, note, sources, chosen = $bindable(), place, showsScan }: Props = $props();
  const query = new Query('comparison.spans', () => ({ source: chosen.source, documentId: note.id }));
  const spans = $derived(query.value ?? []);
  const overlapping = $derived(spans.filter(({ start, end }) => start < place.end && place.start < end));
  const target = $derived(
    overlapping.find(
      ({ start, end, label }) => start === place.start && end === place.end && label === place.label,
    ) ??
      overlapping.at(0) ??
      place,
  );
</script>

<section class="pane" aria-label={label}>
  <header class="pane-head">
    <SourceSelect label="{label} shows" {sources} {chosen} onchoose={(source) => (chosen = source)} />
  </header>
  <Notice kind="info" text={query.error ?? (query.value === null ? 'This does not cover the note.' : null)} />
  {#if !query.loading}<NoteText text={note.text} note={showsScan ? note : undefined} {spans} {target} />{/if}
</section>

<style>
  section {
    border-left: 1px solid var(--line);
  }
</style>
