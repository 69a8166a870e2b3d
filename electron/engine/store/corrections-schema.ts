// People's corrections of an entity's status and time.
// Part of a migration, so once released it never changes.

export const correctionsSchema = ``;
