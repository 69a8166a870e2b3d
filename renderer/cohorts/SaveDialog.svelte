<script lang="ts">
  import type { SavedCohort } from '../../electron/contract/cohorts/cohorts.ts';
  import { findNamed } from '../../electron/contract/names.ts';
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import TextField from '../components/fields/TextField.svelte';
  import Notice from '../components/Notice.svelte';

  interface Props {
    name: string;
    description: string;
    saved: SavedCohort[];
    onsave: (name: string, description: string, replace: boolean) => Promise<void>;
  }
  let { name, description, saved, onsave }: Props = $props();
  const taken = $derived(findNamed(saved, name.trim()));
</script>

<FormDialog
  title="Save the cohort"
  description="Its criteria are saved. Its patients are found afresh whenever it is opened."
  verb={taken ? 'Replace' : 'Save'}
  onsubmit={() => onsave(name, description, taken !== undefined)}
>
  <TextField label="Name" maxlength={100} bind:value={name} />
  <TextField
    label="Description"
    hint="Optional."
    required={false}
    maxlength={5000}
    bind:value={description}
  />
  <Notice kind="warning" text={taken && `This will replace the saved cohort “${taken.name}”.`} />
</FormDialog>
