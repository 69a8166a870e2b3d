<script lang="ts">
  import { labelKinds, type Rules } from '../../electron/contract/rules.ts';
  import PhrasesField from './PhrasesField.svelte';

  let { rules = $bindable() }: { rules: Rules } = $props();
</script>

<p class="muted">
  Which of your labels stand for each kind of thing. Medication entries, and the FHIR and i2b2 exports, go by
  these.
</p>
<div class="settings-grid">
  {#each labelKinds as kind (kind)}<PhrasesField
      label="Labels for {kind}"
      rows={3}
      bind:value={rules.labels[kind]}
    />{/each}
</div>
<PhrasesField
  label="Before a drug’s purpose"
  hint="As in “aspirin for pain”."
  bind:value={rules.purposes.before}
/>
<PhrasesField
  label="After a drug’s purpose"
  hint="As in “pain, treated with aspirin”."
  bind:value={rules.purposes.after}
/>
