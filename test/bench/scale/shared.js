export const CORPUS = 'notes';
export const PASSPHRASE = 'invented notes only';
