// The doses and schedules that a model found beside its entities, and people's corrections of their ties.
// Part of a migration, so once released it never changes.

export const medicationsSchema = ``;
