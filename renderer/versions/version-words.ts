import { retirementNames, type NoteVersion } from '../../electron/contract/versions.ts';

export const stateOf = ({ retired }: NoteVersion): string => (retired ? retirementNames[retired] : 'Newest');

export const detailsOf = ({ patient, date, type }: NoteVersion): string =>
  [patient && `Patient ${patient}`, date, type].filter(Boolean).join(' · ');

export const fileOf = ({ source }: NoteVersion): string => source.split(/[/\\]/).slice(-2).join('/');
