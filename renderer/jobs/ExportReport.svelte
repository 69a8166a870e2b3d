<script lang="ts">
  import type { ExportSize, NoteCount } from '../../electron/contract/exports.ts';
  import type { ImportSummary } from '../../electron/contract/importing.ts';
  import type { ExportSummary } from '../../electron/contract/records.ts';
  import { withoutFlags } from '../../electron/contract/window-wording.ts';
  import { count, plural } from '../common/words.ts';
  import Facts from '../components/Facts.svelte';
  import Figures from '../components/Figures.svelte';
  import Notice from '../components/Notice.svelte';

  let { summary }: { summary: ExportSummary & Partial<ExportSize & Pick<ImportSummary, 'skipped'>> } =
    $props();

  function share(what: keyof NoteCount): string {
    const part = summary[what];
    const whole = (summary.outOf ?? summary)[what];
    return part === whole ? count(part) : `${count(part)} of ${count(whole)}`;
  }
</script>

<Figures
  figures={{
    ...((summary.outOf ?? summary).patients > 0 && { Patients: share('patients') }),
    Records: share('documents'),
    Entities: count(summary.spans),
  }}
/>
<Facts facts={{ 'Saved to': summary.path }} />
{#if summary.losses.length > 0}
  <div class="stack tight">
    <h3>What this format could not hold</h3>
    {#each summary.losses as text, index (index)}<Notice kind="warning" {text} />{/each}
  </div>
{/if}
{#if summary.skipped?.length}
  <details>
    <summary>{plural(summary.skipped.length, 'file')} skipped</summary>
    <ul>
      {#each summary.skipped as { path, reason }, index (index)}<li>
          {path}: <span class="muted">{withoutFlags(reason)}</span>
        </li>{/each}
    </ul>
  </details>
{/if}
