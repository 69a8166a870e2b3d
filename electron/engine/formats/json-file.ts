import { readFileSync, statSync } from 'node:fs';
import { decode } from './decode.ts';
import { refuse } from './wording.ts';

const MOST_MEGABYTES = 5;

/** A small file of settings that people may edit by hand. `what` is "a plan", for instance. */
export function readJsonFile(path: string, what: string): unknown {
  if (statSync(path).size > MOST_MEGABYTES * 2 ** 20)
    refuse(`${path} is over the limit of ${MOST_MEGABYTES} MB for ${what}.`);
  const { text } = decode(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch (error) {
    // The rest of the message quotes the file, which might be a note.
    const place = /\(line \d+ column \d+\)/.exec((error as Error).message)?.[0];
    refuse(
      `${path} is not valid JSON${place ? ` ${place}` : ''}. Look for a missing or extra comma, bracket or straight quotation mark.`,
    );
  }
}
