<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { labelFor } from '../../electron/contract/annotation.ts';
  import { plural } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import LabelEditor from '../editor/LabelEditor.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import type { StepProps } from './session.svelte.ts';

  let { session, teaching }: StepProps = $props();
  const app = getApp();
  const builtIn = $derived(new Set(app.models.flatMap((model) => (model.builtIn ? model.labels : []))));
  const offered = $derived([...builtIn].filter((name) => !labelFor(session.labels, name)));
</script>

<div class="sheet">
  <div class="stack">
    <div class="stack tight">
      <h2>What should it find?</h2>
      <p class="muted">
        Name each kind of thing that you want marked. You then annotate ten notes, and Chartmark learns to do
        the rest.
      </p>
    </div>
    <LabelEditor corpus={session.corpus} />
    {#if offered.length > 0}
      <div class="stack tight" role="group" aria-label="Built-in labels">
        <p class="muted">
          Or take a built-in label, which has suggestions from the first note. Your own have them after a few
          notes.
        </p>
        <div class="row wrap">
          {#each offered as name (name)}
            <button aria-label="Add {name}" onclick={() => session.addLabel(name)}>
              <Plus size={14} />{name}
            </button>
          {/each}
        </div>
      </div>
    {/if}
    {#if teaching.finished > 0}
      <Notice
        kind="info"
        text="{plural(
          teaching.finished,
          'note is',
          'notes are',
        )} finished already. If you add a label, go back and mark it there too, or the model learns that it does not occur."
      />
    {/if}
    <div class="row">
      <button
        class="primary"
        disabled={session.labels.length === 0}
        onclick={() => (session.step = 'annotate')}
      >
        Annotate notes
      </button>
    </div>
  </div>
</div>
