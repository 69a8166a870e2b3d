<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Clock from '@lucide/svelte/icons/clock';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import { trainsDraft } from '../../electron/contract/learning/teaching.ts';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { getApp } from '../state/app.svelte.ts';
  import JobLine from './JobLine.svelte';
  import { resultLink } from './results.ts';
  import { foundProblems, needsAttention } from './status.ts';

  const icons = {
    queued: Clock,
    running: Play,
    done: CircleCheck,
    failed: CircleAlert,
    cancelled: Pause,
    interrupted: Pause,
  };

  const app = getApp();
  const action = new Action();
  let expanded = $state(false);
  // Teach shows its own jobs. Here they would come and go, and move the editor's buttons under the pointer.
  const taught = $derived(app.place.screen === 'teach' ? app.corpus?.name : undefined);
  const jobs = $derived(
    app.jobs.filter((job) => !job.dismissed && !(trainsDraft(job) && job.request.corpus === taught)),
  );
  // Folded, the tray still shows the newest job, and any that runs or needs attention.
  const pressing = $derived(
    jobs.filter((job, index) => index === 0 || job.status === 'running' || needsAttention(job)),
  );

  function clearDone(): void {
    const done = jobs.filter(({ status }) => status === 'done');
    void action.run(() => Promise.all(done.map(({ id }) => app.call('jobs.dismiss', { id }))));
  }
</script>

{#if jobs.length > 0}
  <section class="fixed" aria-label="Jobs" data-part>
    <ul>
      {#each expanded ? jobs : pressing as job (job.id)}
        {const status = $derived(foundProblems(job) ? 'failed' : job.status)}
        {const Icon = $derived(icons[status])}
        {const link = $derived(resultLink(app, job))}
        <li class={status}>
          <JobLine {job} dismissible>
            {#snippet before()}
              <span class="mark" role="img" aria-label={status}><Icon size={15} /></span>
              <strong class="clip" title={job.title}>{job.title}</strong>
            {/snippet}
            {#snippet after()}
              {#if link}<button class="link" onclick={link.follow}>{link.text}</button>{/if}
            {/snippet}
          </JobLine>
        </li>
      {/each}
      {#if action.error}<li><Notice text={action.error} /></li>{/if}
    </ul>
    {#if jobs.length > pressing.length}
      <div class="controls">
        <button class="quiet" aria-expanded={expanded} onclick={() => (expanded = !expanded)}>
          {jobs.length} jobs{#if expanded}<ChevronDown size={15} />{:else}<ChevronUp size={15} />{/if}
        </button>
        {#if expanded}
          <button class="quiet" onclick={clearDone}> Clear done </button>
        {/if}
      </div>
    {/if}
  </section>
{/if}

<style>
  section {
    display: flex;
    border-top: 1px solid var(--line);
    background: var(--panel);
  }
  ul {
    flex: 1;
    max-height: 28vh;
    padding: 0;
    overflow-y: auto;
    list-style: none;
  }
  li {
    padding: 5px 10px 5px 16px;
  }
  li :global(.notice) {
    margin-top: -6px;
    padding: 2px 0;
    background: none;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  strong {
    max-width: 45%;
  }
  .mark {
    display: flex;
    color: var(--muted);
  }
  :is(.done, .running) .mark {
    color: var(--accent);
  }
  .failed .mark {
    color: var(--danger);
  }
  .controls {
    display: flex;
    flex-direction: column;
    padding: 4px 8px;
    border-left: 1px solid var(--line);
  }
</style>
