<!-- A model or embedding that a job has yet to finish. -->
<script lang="ts">
  import type { Job } from '../../electron/contract/jobs.ts';
  import Curves from '../charts/Curves.svelte';
  import JobLine from './JobLine.svelte';
  import { isActive } from './status.ts';

  let { job }: { job: Job } = $props();
</script>

<h2>{job.title}</h2>
<JobLine {job} dismissible />
<Curves curve={job.curve} />
{#if isActive(job)}<p class="muted">You can keep working meanwhile. Closing Chartmark stops the job.</p>{/if}
