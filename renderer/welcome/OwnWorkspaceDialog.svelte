<!-- Stands in for a dialog that would bring the user's notes into the sample workspace. -->
<script lang="ts">
  import FormDialog from '../components/dialogs/FormDialog.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import CreateDialog from './CreateDialog.svelte';

  const { dialogs } = getApp();
  const { component, props } = dialogs.open!;

  /** The dialog that the user had asked for opens again, now as itself. */
  const oncreated = (): void => dialogs.show(component, props);
</script>

<FormDialog
  title="Your notes need a workspace of their own"
  verb="Create a workspace…"
  onsubmit={async () => dialogs.show(CreateDialog, { oncreated })}
>
  <p>
    The sample workspace is not encrypted, so it holds only the invented notes. Create a workspace with a
    passphrase, and your import will go on there.
  </p>
</FormDialog>
