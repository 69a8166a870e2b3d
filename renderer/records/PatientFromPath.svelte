<!-- A pattern by which a file's path names its patient, with what it makes of the first files. -->
<script lang="ts">
  import { patientPattern } from '../../electron/contract/importing.ts';
  import { plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import { Query } from '../state/query.svelte.ts';

  const TYPING_PAUSE_MS = 300;

  let { paths, pattern = $bindable() }: { paths: string[]; pattern: string } = $props();
  const checked = $derived(pattern.trim() ? patientPattern.safeParse(pattern) : undefined);
  const found = new Query(
    'imports.patients',
    () => (paths.length > 0 && checked?.success ? { paths, patientFrom: checked.data } : null),
    { delayMs: TYPING_PAUSE_MS },
  );
  const tried = $derived(checked?.success ? found.value : undefined);
</script>

<details>
  <summary>Take the patient from the names of folders or files</summary>
  <div class="stack">
    <TextField
      label="Pattern of the paths"
      hint={'Write {patient} where the id stands and * for any other characters: {patient}/*.txt for a folder per patient, or {patient}_*.pdf.'}
      required={false}
      maxlength={200}
      spellcheck={false}
      bind:value={pattern}
    />
    <Notice kind="warning" text={checked?.error?.issues[0].message} />
    <Notice text={found.error} />
    {#if tried}
      <p class="muted" role="status">It fits {tried.fitting} of the first {plural(tried.files, 'file')}.</p>
      <table>
        <thead><tr><th>File</th><th>Patient</th></tr></thead>
        <tbody>
          {#each tried.examples as { file, patient }, at (at)}
            <tr><td class="break">{file}</td><td class={{ muted: !patient }}>{patient ?? 'None'}</td></tr>
          {/each}
        </tbody>
      </table>
    {/if}
  </div>
</details>
