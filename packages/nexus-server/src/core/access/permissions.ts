export const PERMISSIONS = ['metering.report', 'metering.view', 'trace.content.view'] as const;

export type Permission = (typeof PERMISSIONS)[number];
