export const NOTHING = '–';

export const whole = (value) => (value === undefined ? NOTHING : Math.round(value).toLocaleString('en'));
export const percent = (share) => `${Math.round(100 * share)}%`;

const line = (cells) => `| ${cells.join(' | ')} |`;

/** The first row is the header. */
export function section(title, note, [header, ...rows]) {
  const rule = header.map((_, column) => (column === 0 ? '---' : '--:'));
  return [`### ${title}`, '', note, '', ...[header, rule, ...rows].map(line)].join('\n');
}

export const besideHeader = (unit, peer) => ['', unit, `${peer}, ${unit}`, 'Ratio', 'MB', `${peer}, MB`];

export const beside = (name, ours, peer) => [
  name,
  whole(ours.speed),
  whole(peer?.speed),
  peer ? `${(ours.speed / peer.speed).toFixed(2)} ×` : NOTHING,
  whole(ours.megabytes),
  whole(peer?.megabytes),
];
