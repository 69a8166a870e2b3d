import { z } from 'zod';
import { page, path, returns } from '../call.ts';
import type { Page } from '../records.ts';

export const auditActions = [
  'opened',
  'closed',
  'imported',
  'viewed',
  'changed',
  'ran',
  'exported',
  'deleted',
  'backed up',
  'restored',
  'failed to unlock',
] as const;
export type AuditAction = (typeof auditActions)[number];

/** It names notes and patients by their ids, and never holds a word of a note or of a search. */
export interface AuditEvent {
  action: AuditAction;
  what: string;
  record?: string | null;
  patient?: string | null;
  /** Everyone whose notes were shown or written out. They may repeat. */
  patients?: Iterable<string | null | undefined>;
}

/** How the description of an entry that names several patients ends: with the hash of their list. */
export const LIST_HASH = /(?<= patients), list ([0-9a-f]{32})(?=\)$)/;

/** The description as it is shown to people. */
export const withoutListHash = (what: string): string => what.replace(LIST_HASH, '');

export interface AuditEntry extends Required<Omit<AuditEvent, 'patients'>> {
  /** Where it names several. Under a filter by patient it is left out, and `patient` is that one. */
  patients?: string[];
  number: number;
  at: string;
  /** The system's account, and the computer. */
  who: string;
  /** SHA-256 over the entry and the hash before it. */
  hash: string;
}

export interface AuditVerdict {
  entries: number;
  /** Kept elsewhere, it shows later that nothing up to here has been rewritten. */
  lastHash: string | null;
  problem: string | null;
}

const day = z.iso.date('it must be a day, as in 2024-03-31');

export const auditFilter = z.object({
  action: z.enum(auditActions).optional(),
  /** Part of the account, the description, or a record's or patient's id. */
  search: z.string().optional(),
  /** A whole id, in which letter case and leading zeros count. */
  patient: z.string().trim().min(1, 'it must not be empty').optional(),
  /** Days in UTC, both included. */
  from: day.optional(),
  to: day.optional(),
});
export type AuditFilter = z.infer<typeof auditFilter>;

/** How many patients of each entry the window is sent. */
export const PATIENTS_SHOWN = 20;

export const auditFormats = ['csv', 'jsonl'] as const;

export const auditCalls = {
  /** Newest first. */
  'audit.list': returns<Page<AuditEntry>>()(auditFilter.extend(page)),
  /** With a log that was exported as JSON Lines, also that the workspace's still begins with it. */
  'audit.verify': returns<AuditVerdict>()(z.object({ earlier: path.optional() })),
};
