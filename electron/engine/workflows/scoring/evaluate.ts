import type { JobResults, RequestOf } from '../../../contract/jobs.ts';
import { i2b2InexactMatches } from '../../evaluation/i2b2-inexact.ts';
import { LinkScorer } from '../../evaluation/link-scores.ts';
import { RuleScorer } from '../../evaluation/rule-scores.ts';
import { score, Scorer } from '../../evaluation/score.ts';
import type { JobContext } from '../../jobs/run-job.ts';
import { corpusId } from '../../store/corpora.ts';
import { annotationsOf, findLayer } from '../../store/layers.ts';
import { DocumentTagger } from '../../taggers/document-tagger.ts';
import { openModel } from '../extraction/open-model.ts';
import { referenceOf } from '../extraction/rules.ts';
import { codedNote, linkingOfLayer, openLinker } from '../linking/open-linker.ts';
import { findModel } from '../models/catalogue.ts';
import { currentRulebook } from '../pipeline/pipeline.ts';
import { charactersIn, evaluationDocuments } from '../selection.ts';
import { namingOfModel, relabelled } from './label-naming.ts';
import { evaluatedHash } from './scored-annotations.ts';

/** Scores against the annotations as they are, those that no tagger could find included. Stores no spans. */
export async function evaluate(
  { workspace, monitor }: JobContext,
  request: RequestOf<'evaluate'>,
): Promise<JobResults['evaluate']> {
  const documents = evaluationDocuments(workspace, request.corpus, request.split);
  const characters = charactersIn(documents);
  await using model = await openModel(findModel(workspace, request.model), request, monitor, characters);
  const tagger = new DocumentTagger(model.tagger, (done) => monitor.progress('Evaluating', done, characters));
  const naming = namingOfModel(workspace, corpusId(workspace, request.corpus), model.summary.createdAt);
  const annotationHash = evaluatedHash(workspace, request);
  const annotated = documents.values().map((document) => {
    const { text, spans: gold, entries } = referenceOf(workspace, document);
    return { id: document.id, text, gold, entries };
  });
  const scorer = new Scorer();
  const ruleScorer = new RuleScorer(currentRulebook(workspace));
  const linkScorer = new LinkScorer();
  const layerId = findLayer(workspace, annotationsOf(corpusId(workspace, request.corpus)))!;
  let inexact = 0;
  for await (const group of tagger.tag(annotated)) {
    for (const { id, text, gold, entries, spans, fields } of group) {
      ruleScorer.add({ text, spans: gold, entries }, spans, fields, naming);
      const coded = codedNote(workspace, layerId, id);
      if (coded.codes.some(Boolean)) {
        const linker = openLinker(workspace, linkingOfLayer(workspace, layerId));
        linkScorer.add(coded, spans, linker.link(text, spans, currentRulebook(workspace).kindOf));
      }
      const found = relabelled(spans, naming);
      scorer.add(gold, found);
      if (request.i2b2) inexact += i2b2InexactMatches(text, gold, found);
    }
  }
  const evaluation = scorer.result();
  if (request.i2b2) evaluation.i2b2Inexact = score(inexact, evaluation.gold, evaluation.predicted);

  const learned = new Set(model.learnedFrom.map(({ hash }) => hash));
  const seen = documents.filter(({ textHash }) => learned.has(textHash)).length;
  if (seen > 0) {
    monitor.warn(
      `The model was trained or validated on ${seen} of these ${documents.length} documents, so new notes will score lower.`,
    );
  }
  const known = new Set(model.summary.labels.map(naming));
  const unknown = Object.keys(evaluation.labels).filter((label) => !known.has(label));
  if (unknown.length > 0)
    monitor.warn(`The model does not know these labels, so they count as missed: ${unknown.join(', ')}.`);
  const { assertions, medications } = ruleScorer.result();
  const links = linkScorer.result();
  return {
    ...evaluation,
    annotationHash,
    ...(assertions && { assertions }),
    ...(medications && { medications }),
    ...(links && { links }),
  };
}
