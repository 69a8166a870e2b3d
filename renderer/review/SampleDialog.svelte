<script lang="ts">
  import type { ReviewSummary } from '../../electron/contract/cohorts/review.ts';
  import { plural } from '../common/words.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import type { ReviewSession } from './session.svelte.ts';

  let { session, summary }: { session: ReviewSession; summary: ReviewSummary } = $props();
  let size = $derived(summary.sample.size ?? undefined);
  let seed: number | undefined = $derived(summary.sample.seed);
</script>

<FormDialog
  title="Choose a random sample"
  description="The criteria find {plural(
    summary.found,
    'patient',
  )}. Every decision that you have made is kept."
  verb="Review these"
  ready={seed !== undefined}
  onsubmit={() => session.chooseSample(size ?? null, seed!)}
>
  <NumberField
    label="Patients"
    hint="Leave this empty to review them all. With 100, a precision of 90% has an interval of 83 to 94%."
    bind:value={size}
  />
  <NumberField
    label="Seed"
    hint="The same seed gives the same sample, and a larger sample takes in the smaller one."
    max={2 ** 31 - 1}
    bind:value={seed}
  />
</FormDialog>
