<script lang="ts">
  import FormDialog from '../../components/dialogs/FormDialog.svelte';
  import TextField from '../../components/fields/TextField.svelte';
  import { getApp } from '../../state/app.svelte.ts';
  import { confirmErasure } from './confirm-erasure.ts';

  const app = getApp();
  let name = $state('');
</script>

<FormDialog
  title="Delete a patient"
  description="You will see what would be deleted before anything is."
  verb="Find their notes"
  onsubmit={() => confirmErasure(app, { kind: 'patient', name: name.trim() })}
>
  <TextField label="Patient id" hint="As it is shown above the patient’s notes." bind:value={name} />
</FormDialog>
