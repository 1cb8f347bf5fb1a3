import { SessionMapper } from '../src/index.js';
import { requests, transcript } from './telemetry.js';

/** Maps groups of spans and log records, each sent as its own requests, to the first session. */
export function map(...groups) {
  const mapper = new SessionMapper();
  for (const { body } of groups.flatMap((records) => requests(records))) mapper.add(body);
  const { sessions, notes, rejected } = mapper.finish(() => 'op');
  const events = (sessions[0]?.events ?? []).map((event) => ({
    ...event,
    ai: JSON.parse(event.attributes_json)['nexus.ai'] ?? {},
    body: event.output_preview && JSON.parse(event.output_preview),
  }));
  const named = (name) => events.filter((event) => event.name === name);
  return { sessions, notes: notes.join(' '), rejected, events, named, lines: transcript(events) };
}
