<script lang="ts">
  import type { CheckSummary } from '../../electron/contract/safekeeping/workspace.ts';
  import { count } from '../common/words.ts';
  import Figures from '../components/Figures.svelte';
  import Notice from '../components/Notice.svelte';

  let { summary }: { summary: CheckSummary } = $props();
</script>

<Figures
  figures={{
    Records: count(summary.documents),
    Entities: count(summary.spans),
    'Models and embeddings': count(summary.bundles),
    'Audit entries': count(summary.auditEntries),
  }}
/>
{#each summary.problems as text, index (index)}<Notice {text} />{/each}
{#if summary.problems.length === 0}
  <Notice kind="info" text="All of it was read, and no problem was found." />
{:else}
  <p>Keep this folder as it is, and restore the newest backup into another.</p>
{/if}
