/** In order of name, so that a label keeps its place from one note to the next. */
export function countLabels(spans: { label: string }[]): { label: string; count: number }[] {
  const counts = new Map<string, number>();
  for (const { label } of spans) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].map(([label, count]) => ({ label, count })).sort(byLabel);
}

export function byLabel(a: { label: string }, b: { label: string }): number {
  return a.label.localeCompare(b.label);
}
