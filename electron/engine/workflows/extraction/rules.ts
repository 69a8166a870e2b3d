// Trying, scoring, saving and applying the rules for assertion, status, time, sections and medications.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Output } from '../../../contract/call.ts';
import type { CheckedInput } from '../../../contract/calls.ts';
import { facts } from '../../../contract/corrections.ts';
import { UserError } from '../../../contract/errors.ts';
import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { savedRules, type Rules, type RuleScores, type Trial } from '../../../contract/rules.ts';
import { fromBrackets } from '../../clinical/brackets.ts';
import { builtInRules, completeRules } from '../../clinical/built-in-rules.ts';
import { entryTexts } from '../../clinical/entry-fields.ts';
import { hiddenPhrases } from '../../clinical/hidden-phrases.ts';
import { overriddenFields } from '../../clinical/overrides.ts';
import { Rulebook } from '../../clinical/rulebook.ts';
import { checkRulesSize } from '../../clinical/rules-size.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { RuleScorer, type Reference } from '../../evaluation/rule-scores.ts';
import { readJsonFile } from '../../formats/json-file.ts';
import { writeTextFile } from '../../formats/output/output.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { importedEntries, overridesOf } from '../../store/annotation/overrides.ts';
import { saveRules } from '../../store/rules.ts';
import type { Workspace } from '../../store/workspace.ts';
import { DocumentTagger } from '../../taggers/document-tagger.ts';
import { spanText, type Span } from '../../text/document.ts';
import { STARTER } from '../models/built-in.ts';
import { findModel } from '../models/catalogue.ts';
import { currentRulebook, runSteps } from '../pipeline/pipeline.ts';
import { applyPresentRules } from '../pipeline/stored-notes.ts';
import { annotatedIn, evaluationDocuments, type Annotated } from '../selection.ts';

export function readRules(path: string): Rules {
  const { data, error } = savedRules.safeParse(readJsonFile(path, 'rules'));
  if (data) {
    const rules = completeRules(data);
    checkRulesSize(rules);
    return rules;
  }
  const [{ path: field, message }] = error.issues;
  throw new UserError(
    'bad-input',
    `${path} does not hold rules. ${field.length > 0 ? `${z.core.toDotPath(field)}: ` : ''}${message}.`,
  );
}

export async function writeRules(rules: Rules, output: Output): Promise<void> {
  await writeTextFile({ ...output, format: 'rules' }, `${JSON.stringify(rules, null, 2)}\n`);
}

async function foundByStarter(text: string): Promise<{ spans: Span[]; fields: Span[] }> {
  const { openModel } = await import('./open-model.ts');
  await using model = await openModel(findModel(null, STARTER), { threads: 1 }, silentMonitor, text.length);
  const groups = await Array.fromAsync(new DocumentTagger(model.tagger, async () => {}).tag([{ text }]));
  return groups.flat()[0];
}

export async function tryRules({ rules, text: typed }: CheckedInput<'rules.try'>): Promise<Trial> {
  checkRulesSize(rules);
  const rulebook = new Rulebook(rules);
  const { text, spans: marked } = fromBrackets(typed);
  const { spans, fields } = marked.length > 0 ? { spans: marked, fields: [] } : await foundByStarter(text);
  const { spans: found, explained } = runSteps(rulebook, { text, spans });
  const entries = new Map(
    rulebook
      .entries(text, [...found, ...fields])
      .map((entry) => [entry.drug, entryTexts(text, entry, rulebook.kindOf)]),
  );
  const entities = found.map((span) => ({
    ...span,
    text: spanText(text, span),
    cueText: span.cue ? text.slice(...span.cue) : null,
    statusCueText: explained.get(span)?.status?.cue ?? null,
    timeCueText: explained.get(span)?.historical.cue ?? null,
    fields: entries.get(span),
  }));
  return { entities, hidden: hiddenPhrases(rules, text) };
}

/** An annotated note, with whatever a file or a person has said of its entities. */
export function referenceOf(workspace: Workspace, document: Annotated): Reference {
  const { text, spans } = document.read();
  const overrides = overridesOf(workspace, document.id, true);
  const overridden = overriddenFields(text, spans, overrides, facts, currentRulebook(workspace).kindOf);
  return {
    text,
    spans: spans.map((span) => ({ ...span, ...overridden.get(span) })),
    entries: importedEntries(workspace, document.id),
  };
}

export function scoreRules(
  workspace: Workspace,
  { rules, corpus, split }: CheckedInput<'rules.score'>,
): RuleScores {
  checkRulesSize(rules);
  const scorer = new RuleScorer(new Rulebook(rules));
  const documents = split ? evaluationDocuments(workspace, corpus, split) : annotatedIn(workspace, corpus);
  for (const document of documents) {
    const reference = referenceOf(workspace, document);
    scorer.add(reference, reference.spans);
  }
  const scores = scorer.result();
  if (Object.values(scores).some(Boolean)) return scores;
  throw new UserError(
    'bad-input',
    `"${corpus}" has nothing to score the rules against. Import i2b2's .ast or medication files, or correct some assertions or statuses.`,
  );
}

export async function saveAndApplyRules(
  { workspace, monitor }: JobContext,
  { rules }: RequestOf<'rules'>,
): Promise<JobResults['rules']> {
  if (rules) saveRules(workspace, isDeepStrictEqual(rules, builtInRules) ? null : rules);
  return applyPresentRules(workspace, null, monitor);
}
