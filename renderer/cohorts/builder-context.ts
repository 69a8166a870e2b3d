import { createContext } from 'svelte';
import type { CohortSource } from '../../electron/contract/cohorts/definition.ts';
import type { EntityFacets } from '../../electron/contract/entities.ts';

/** What every control of the builder needs, however deep its group lies. */
export interface Builder {
  readonly source: CohortSource;
  readonly facets: EntityFacets | undefined;
}

export const [getBuilder, setBuilder] = createContext<Builder>();
