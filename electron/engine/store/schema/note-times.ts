// Part of a migration, so once released it never changes.

/** The time of day on a note's date, as in 14:05 or 14:05:09+01:00. */
export const noteTimesSchema = 'ALTER TABLE documents ADD COLUMN time TEXT;';
