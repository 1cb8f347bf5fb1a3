import type { Session } from '@rainlib/nexus-sdk';

/** Moves a sample's clock on by some seconds, and gives the time for the next event. */
export type Clock = (seconds: number) => { occurredAt: string };

export interface SampleSession {
  id: string;
  customerAccountId: string;
  summary: string;
  play(session: Session, after: Clock): Promise<void>;
}

export function clockFrom(startMs: number): Clock {
  let now = startMs;
  return (seconds) => {
    now += seconds * 1000;
    return { occurredAt: new Date(now).toISOString() };
  };
}
