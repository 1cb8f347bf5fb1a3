/** The members that an ACK or a single report's reply may have. */
interface Reply {
  acknowledgements?: Record<string, unknown>[];
  accepted_count?: number;
  span?: object;
}

const JSON_DAMAGES = {
  missing_key: (reply, items) => ({ ...reply, acknowledgements: items.slice(1) }),
  repeated_key: (reply, items) => ({ ...reply, acknowledgements: [...items, items[0]] }),
  foreign_key: (reply, [first, ...rest]) => ({
    ...reply,
    acknowledgements: [{ ...first, event_key: `${first?.event_key}-foreign` }, ...rest],
  }),
  contradictory: (reply, [first, ...rest]) => ({
    ...reply,
    acknowledgements: [{ ...first, accepted: true, duplicate: true }, ...rest],
  }),
  wrong_count: (reply) => ({ ...reply, accepted_count: (reply.accepted_count ?? 0) + 1 }),
  compacted: (reply) => ({ ...reply, compacted: true }),
} satisfies Record<string, (reply: Reply, items: Record<string, unknown>[]) => object>;

export const DAMAGES = [
  ...(Object.keys(JSON_DAMAGES) as (keyof typeof JSON_DAMAGES)[]),
  'truncated',
] as const;

/** Spoils a valid reply to a report, so that no SDK may take it as proof of delivery. */
export function damageReply(body: Buffer, damage: (typeof DAMAGES)[number]): Buffer {
  if (damage === 'truncated') return body.subarray(0, body.length >> 1);
  const reply: Reply = JSON.parse(body.toString());
  const damaged = reply.span
    ? { ...reply, span: { ...reply.span, span_id: '0'.repeat(16) } }
    : JSON_DAMAGES[damage](reply, reply.acknowledgements ?? []);
  return Buffer.from(JSON.stringify(damaged));
}
