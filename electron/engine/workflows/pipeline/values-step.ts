// The step that gives tests their values. What a file gave comes before what is read.
import { withTests } from '../../measurements/given.ts';
import { readValues } from '../../measurements/read-values.ts';
import { piecesOf } from '../../text/document.ts';
import type { Step } from './step.ts';

export const values: Step = {
  name: 'values',
  version: 1,
  dependsOn: () => 0,
  run({ note: { text, spans, rulebook }, givenValues }) {
    // A note in a language that the rules do not cover has no assertions, and may write its numbers another way.
    const found = spans.some(({ assertion }) => assertion)
      ? readValues(text, spans, rulebook.kindOf)
      : undefined;
    for (const span of spans) {
      const given = givenValues.size > 0 ? givenValues.get(JSON.stringify(piecesOf(span))) : undefined;
      const read = given ? undefined : found?.get(span);
      span.values = given?.length ? withTests(text, span, given, rulebook.kindOf) : read?.values;
      span.valuesAt = read?.valuesAt;
      span.valuesBy = given && 'file';
      // The rules take "INR in plasma: 1.1" and "recheck was 4.1" for plans, but a test with a result was done.
      if (read && span.status === 'planned' && !span.statusBy && rulebook.kindOf(span.label) === 'test')
        span.status = 'active';
    }
  },
};
