/** What a key has when it is made without a list. */
export const DEFAULT_PERMISSIONS = [
  'metering.report',
  'metering.view',
  'trace.content.view',
] as const;

/** Erasure cannot be undone, so no key can do it unless that was asked for. */
export const PERMISSIONS = [...DEFAULT_PERMISSIONS, 'governance.erase'] as const;

export type Permission = (typeof PERMISSIONS)[number];
