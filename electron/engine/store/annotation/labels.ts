import { crc32 } from 'node:zlib';
import { labelColours, labelKeys, usualHues, type LabelLook } from '../../../contract/annotation.ts';
import { UserError } from '../../../contract/errors.ts';
import { kindsOfLabels } from '../../clinical/entry-fields.ts';
import { rulesOf } from '../rules.ts';
import type { Workspace } from '../workspace.ts';
import { recordMerger, recordRename } from './label-renames.ts';
import type { Label } from '../../../contract/records.ts';

/** A run keeps the labels of its model, and annotations that were set aside stay as they were. */
const ANNOTATIONS = `SELECT id FROM layers WHERE corpus_id = @corpusId AND kind IN ('annotations', 'unfinished')`;
/** Those of earlier versions too, since one may count again. */
const IN_USE = `layer_id IN (${ANNOTATIONS} UNION ALL SELECT id FROM layers WHERE twin_of IN (${ANNOTATIONS}))`;

/** Past this many, every key is taken and every colour used, so a new label need not be compared with the others. */
const MANY_LABELS = 60;

type Look = Pick<Label, 'hue' | 'key'>;

export function listLabels(workspace: Workspace, corpusId: number): Label[] {
  return workspace
    .sql<Omit<Label, 'aliases'> & { aliases: string }>(
      `SELECT name, hue, key, (SELECT json_group_array(alias) FROM label_aliases WHERE label_id = id) AS aliases
       FROM labels WHERE corpus_id = ? ORDER BY id`,
    )
    .all(corpusId)
    .map((row) => ({ ...row, aliases: JSON.parse(row.aliases) }));
}

/** How many annotations each label has, those of unfinished notes included. */
export function countLabelUses(workspace: Workspace, corpusId: number): { label: string; count: number }[] {
  return workspace
    .sql<{ label: string; count: number }>(
      `SELECT label, count(*) AS count FROM spans WHERE layer_id IN (${ANNOTATIONS}) GROUP BY label`,
    )
    .all({ corpusId });
}

export function findLabel(workspace: Workspace, corpusId: number, name: string): number | undefined {
  return workspace.value<number>('SELECT id FROM labels WHERE corpus_id = ? AND name = ?', corpusId, name);
}

export function labelId(workspace: Workspace, corpusId: number, name: string): number {
  const id = findLabel(workspace, corpusId, name);
  if (id === undefined) throw new UserError('not-found', `This corpus has no label "${name}".`);
  return id;
}

function freeHue(others: Look[], name: string): number {
  const uses = (hue: number): number => others.filter((label) => label.hue === hue).length;
  const usual = usualHues.get(name.toLowerCase());
  if (usual !== undefined && uses(usual) === 0) return usual;
  // Other labels take the usual ones' colours last, since a model's entities are shown beside them.
  const reserved = (hue: number): number => Number([...usualHues.values()].includes(hue));
  return Object.values(labelColours).sort((a, b) => uses(a) - uses(b) || reserved(a) - reserved(b))[0];
}

function freeKey(others: Look[], name: string): string | null {
  const isFree = (key: string): boolean =>
    labelKeys.includes(key) && !others.some((label) => label.key === key);
  return [...name.toLowerCase(), ...labelKeys].find(isFree) ?? null;
}

function lookFor(workspace: Workspace, corpusId: number, name: string): Look {
  const others = workspace
    .sql<Look>(`SELECT hue, key FROM labels WHERE corpus_id = ? LIMIT ${MANY_LABELS}`)
    .all(corpusId);
  if (others.length < MANY_LABELS) return { hue: freeHue(others, name), key: freeKey(others, name) };
  const hues = Object.values(labelColours);
  return { hue: hues[crc32(name) % hues.length], key: null };
}

function forgetAlias(workspace: Workspace, corpusId: number, alias: string): void {
  workspace.sql('DELETE FROM label_aliases WHERE corpus_id = ? AND alias = ?').run(corpusId, alias);
}

/** Call inside a transaction. A label that is new gets a colour and a key. */
export function ensureLabel(workspace: Workspace, corpusId: number, name: string): void {
  if (findLabel(workspace, corpusId, name) !== undefined) return;
  const { hue, key } = lookFor(workspace, corpusId, name);
  workspace
    .sql('INSERT INTO labels (corpus_id, name, hue, key) VALUES (?, ?, ?, ?)')
    .run(corpusId, name, hue, key);
  forgetAlias(workspace, corpusId, name);
}

function checkNameIsFree(others: Label[], name: string): void {
  const taken = others.find((label) => label.name.toLowerCase() === name.toLowerCase());
  if (taken) throw new UserError('already-exists', `There is already a label "${taken.name}".`);
}

export function addLabel(workspace: Workspace, corpusId: number, name: string, look: LabelLook = {}): void {
  workspace.write(() => {
    checkNameIsFree(listLabels(workspace, corpusId), name);
    ensureLabel(workspace, corpusId, name);
    changeLabel(workspace, corpusId, name, look);
  });
}

/** Gives the spans of one name to a label, and remembers that the name now means that label. */
function relabelSpans(workspace: Workspace, corpusId: number, name: string, into: string): void {
  // What a cue reaches depends on the label, so the rules are due to be applied again.
  const kindOf = kindsOfLabels(rulesOf(workspace));
  if (kindOf(name) !== kindOf(into))
    workspace
      .sql(
        `UPDATE covered SET rules = NULL WHERE (layer_id, document_id) IN (SELECT layer_id, document_id FROM spans WHERE label = @name AND ${IN_USE})`,
      )
      .run({ corpusId, name });
  workspace
    .sql(`UPDATE spans SET label = @into WHERE label = @name AND ${IN_USE}`)
    .run({ corpusId, name, into });
  workspace
    .sql('INSERT OR REPLACE INTO label_aliases (corpus_id, alias, label_id) VALUES (?, ?, ?)')
    .run(corpusId, name, labelId(workspace, corpusId, into));
}

export function changeLabel(
  workspace: Workspace,
  corpusId: number,
  name: string,
  { newName = name, hue, key, dropAlias }: LabelLook & { newName?: string; dropAlias?: string },
): void {
  workspace.write(() => {
    const id = labelId(workspace, corpusId, name);
    if (dropAlias !== undefined) forgetAlias(workspace, corpusId, dropAlias);
    if (hue !== undefined) workspace.sql('UPDATE labels SET hue = ? WHERE id = ?').run(hue, id);
    if (key !== undefined) {
      workspace
        .sql('UPDATE labels SET key = (SELECT key FROM labels WHERE id = ?) WHERE corpus_id = ? AND key = ?')
        .run(id, corpusId, key);
      workspace.sql('UPDATE labels SET key = ? WHERE id = ?').run(key, id);
    }
    if (newName === name) return;
    const others = listLabels(workspace, corpusId).filter((label) => label.name !== name);
    checkNameIsFree(others, newName);
    workspace.sql('UPDATE labels SET name = ? WHERE id = ?').run(newName, id);
    recordRename(workspace, id, name);
    forgetAlias(workspace, corpusId, newName);
    relabelSpans(workspace, corpusId, name, newName);
  });
}

/** `name` may be a model's label that the corpus lacks, whose spans are then suggested as `into`. */
export function mergeLabel(workspace: Workspace, corpusId: number, name: string, into: string): void {
  if (name === into) throw new UserError('bad-input', 'A label cannot be merged into itself.');
  workspace.write(() => {
    const ids = {
      from: findLabel(workspace, corpusId, name) ?? null,
      to: labelId(workspace, corpusId, into),
    };
    // Words that had both labels are left with one span, not two that are the same.
    workspace
      .sql(
        `DELETE FROM spans AS s WHERE label = @name AND ${IN_USE} AND EXISTS (
           SELECT 1 FROM spans WHERE layer_id = s.layer_id AND document_id = s.document_id
             AND start = s.start AND end = s.end AND fragments IS s.fragments AND label = @into)`,
      )
      .run({ corpusId, name, into });
    relabelSpans(workspace, corpusId, name, into);
    if (ids.from !== null) recordMerger(workspace, ids.from, name, ids.to);
    workspace.sql('UPDATE label_aliases SET label_id = @to WHERE label_id = @from').run(ids);
    workspace.sql('UPDATE OR IGNORE rejections SET label_id = @to WHERE label_id = @from').run(ids);
    workspace.sql('DELETE FROM labels WHERE id = ?').run(ids.from);
  });
}

/** Takes the label's annotations with it. */
export function deleteLabel(workspace: Workspace, corpusId: number, name: string): void {
  workspace.write(() => {
    workspace.sql('DELETE FROM labels WHERE id = ?').run(labelId(workspace, corpusId, name));
    workspace.sql(`DELETE FROM spans WHERE label = @name AND ${IN_USE}`).run({ corpusId, name });
  });
}
