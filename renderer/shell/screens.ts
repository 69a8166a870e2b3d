import BookMarked from '@lucide/svelte/icons/book-marked';
import Boxes from '@lucide/svelte/icons/boxes';
import FileText from '@lucide/svelte/icons/file-text';
import FlaskConical from '@lucide/svelte/icons/flask-conical';
import FolderLock from '@lucide/svelte/icons/folder-lock';
import GitCompare from '@lucide/svelte/icons/git-compare';
import GraduationCap from '@lucide/svelte/icons/graduation-cap';
import ListChecks from '@lucide/svelte/icons/list-checks';
import SettingsIcon from '@lucide/svelte/icons/settings';
import Tags from '@lucide/svelte/icons/tags';
import Users from '@lucide/svelte/icons/users';
import Waypoints from '@lucide/svelte/icons/waypoints';
import Cohorts from '../cohorts/Cohorts.svelte';
import Embeddings from '../embeddings/Embeddings.svelte';
import Entities from '../entities/Entities.svelte';
import Errors from '../errors/Errors.svelte';
import Experiments from '../experiments/Experiments.svelte';
import Models from '../models/Models.svelte';
import Records from '../records/Records.svelte';
import Rules from '../rules/Rules.svelte';
import Settings from '../settings/Settings.svelte';
import Teach from '../teach/Teach.svelte';
import Vocabularies from '../vocabularies/Vocabularies.svelte';
import Workspace from '../workspace/Workspace.svelte';

/** In the order of the rail. */
export const screens = {
  records: { group: 'Notes', text: 'Records', Icon: FileText, View: Records },
  entities: { group: 'Findings', text: 'Entities', Icon: Tags, View: Entities },
  cohorts: { group: 'Findings', text: 'Cohorts', Icon: Users, View: Cohorts },
  vocabularies: { group: 'Findings', text: 'Vocabularies', Icon: BookMarked, View: Vocabularies },
  rules: { group: 'Findings', text: 'Rules', Icon: ListChecks, View: Rules },
  teach: { group: 'Training', text: 'Teach', Icon: GraduationCap, View: Teach },
  embeddings: { group: 'Training', text: 'Embeddings', Icon: Waypoints, View: Embeddings },
  models: { group: 'Training', text: 'Models', Icon: Boxes, View: Models },
  experiments: { group: 'Training', text: 'Experiments', Icon: FlaskConical, View: Experiments },
  errors: { group: 'Training', text: 'Errors', Icon: GitCompare, View: Errors },
  workspace: { group: 'Administration', text: 'Workspace', Icon: FolderLock, View: Workspace },
  settings: { group: 'Administration', text: 'Settings', Icon: SettingsIcon, View: Settings },
};
