// Puts other spans' labels in a corpus's present names, so that renaming a label changes no score.
import { renamesSince, type Naming } from '../../store/annotation/label-renames.ts';
import { listLabels } from '../../store/annotation/labels.ts';
import type { Workspace } from '../../store/workspace.ts';
import { spanKey, type Span } from '../../text/document.ts';

/** Renames come before present names, since a name that was given up may have gone to another label. */
function namesSince(workspace: Workspace, corpusId: number, since: string): Map<string, string> {
  return new Map([
    ...listLabels(workspace, corpusId).flatMap(({ name, aliases }) =>
      [name, ...aliases].map((alias) => [alias, name] as const),
    ),
    ...renamesSince(workspace, corpusId, since).map(({ former, present }) => [former, present] as const),
  ]);
}

export function namingOfModel(workspace: Workspace, corpusId: number, madeAt: string): Naming {
  const names = namesSince(workspace, corpusId, madeAt);
  return (label) => names.get(label) ?? label;
}

/** For the annotations of `otherId`. People rename labels to agree, so a name that both have now stands. */
export function namingOfPerson(workspace: Workspace, corpusId: number, otherId: number): Naming {
  const names = namesSince(workspace, corpusId, '');
  const present = new Set(listLabels(workspace, corpusId).map(({ name }) => name));
  const aliasesOf = new Map(listLabels(workspace, otherId).map(({ name, aliases }) => [name, aliases]));
  return (label) => {
    if (present.has(label)) return label;
    const known = [label, ...(aliasesOf.get(label) ?? [])].find((name) => names.has(name));
    return known === undefined ? label : names.get(known)!;
  };
}

/** Words that had two labels which are now one are left with one span. */
export function relabelled(spans: Span[], naming: Naming): Span[] {
  const renamed = spans.map((span) => ({ ...span, label: naming(span.label) }));
  return [...new Map(renamed.map((span) => [spanKey(span), span])).values()];
}
