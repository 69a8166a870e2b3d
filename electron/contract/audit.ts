import { z } from 'zod';
import { page, path, returns } from './call.ts';
import type { Page } from './records.ts';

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
] as const;
export type AuditAction = (typeof auditActions)[number];

/** It names notes and patients by their ids, and never holds a word of a note or of a search. */
export interface AuditEvent {
  action: AuditAction;
  what: string;
  record?: string | null;
  patient?: string | null;
}

export interface AuditEntry extends Required<AuditEvent> {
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
  /** Days in UTC, both included. */
  from: day.optional(),
  to: day.optional(),
});
export type AuditFilter = z.infer<typeof auditFilter>;

export const auditFormats = ['csv', 'jsonl'] as const;

export const auditCalls = {
  /** Newest first. */
  'audit.list': returns<Page<AuditEntry>>()(auditFilter.extend(page)),
  /** With a log that was exported as JSON Lines, also that the workspace's still begins with it. */
  'audit.verify': returns<AuditVerdict>()(z.object({ earlier: path.optional() })),
};
