// A running average of a network's weights smooths out the noise that the last few batches leave in them.

/** The nth sample counts about as n³, so the average follows the last third or so of a run of any length. */
const RECENCY = 3;

/** How far the average moves towards its nth sample, counted from 1. */
export const averageShare = (sample: number): number => (RECENCY + 1) / (RECENCY + sample);
