/** "2024-03-14 14:05 UTC+01:00". The seconds are left to exports. */
export function dayAndTime({ date, time }: { date: string | null; time: string | null }): string | null {
  if (!date || !time) return date;
  const offset = /Z$|[+-].*/.exec(time)?.[0];
  return `${date} ${time.slice(0, 5)}${offset ? ` UTC${offset.replace('Z', '')}` : ''}`;
}
