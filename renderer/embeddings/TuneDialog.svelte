<script lang="ts">
  import { freeName } from '../common/words.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import NumberField from '../components/fields/NumberField.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import CorporaField from './CorporaField.svelte';
  import Estimate from './Estimate.svelte';
  import Checkbox from '../components/fields/Checkbox.svelte';

  let { base }: { base: string } = $props();
  const app = getApp();
  // svelte-ignore state_referenced_locally
  let name = $state(freeName(`${base}-tuned`, app.embeddings));
  let corpora = $state(app.corpus ? [app.corpus.name] : []);
  let settings = $state<{ epochs?: number; seed?: number }>({});
  let freezeTokenEncoder = $state(false);
  const request = $derived({
    kind: 'embed-tune' as const,
    name,
    elmo: base,
    corpora,
    settings,
    freezeTokenEncoder,
  });

  async function start(): Promise<void> {
    await app.startJob(request);
    app.place.embedding = name.trim();
  }
</script>

<FormDialog
  title="Tune {base}"
  description="Makes a copy that is adapted to the language of your own notes."
  verb="Tune"
  ready={corpora.length > 0}
  onsubmit={start}
>
  <CorporaField bind:chosen={corpora} />
  <TextField label="Name" maxlength={100} bind:value={name} />
  <details>
    <summary>Advanced settings</summary>
    <div class="stack">
      <div class="settings-grid">
        <NumberField label="Epochs" max={1000} placeholder="Automatic" bind:value={settings.epochs} />
        <NumberField label="Seed" min={0} max={2 ** 32 - 1} placeholder="0" bind:value={settings.seed} />
      </div>
      <Checkbox label="Leave the spelling layers as they are (quicker)" bind:checked={freezeTokenEncoder} />
    </div>
  </details>
  <Estimate {request} />
</FormDialog>
