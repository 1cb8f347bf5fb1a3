import type { ColumnTypes } from './column-types.js';

export function otlp({ id, int, text, bytes }: ColumnTypes): string {
  return `
create table otlp_traces (
  id ${id}, environment ${int} not null, trace_id ${text} not null, key_customer ${text} not null,
  session_id ${text}, started ${text} not null,
  first_at ${int} not null, last_at ${int} not null, due_at ${int} not null,
  unique (environment, trace_id, key_customer)
);
create index otlp_traces_due on otlp_traces (due_at, environment);
create index otlp_traces_by_start on otlp_traces (environment, started, due_at);
create index otlp_traces_by_session on otlp_traces (environment, session_id, started);

create table otlp_parts (
  id ${id}, trace ${int} not null, span_id ${text} not null, log_id ${text} not null,
  api_key ${text} not null, reporter ${text} not null,
  received_at ${int} not null, weight ${int} not null,
  started ${text} not null, ended ${text} not null, session_id ${text}, customer ${text},
  lost ${text}, key_id ${text}, outline ${text} not null, skeleton ${text} not null, sealed ${bytes},
  unique (trace, span_id, log_id)
);
create index otlp_parts_by_key on otlp_parts (api_key, weight);

create table otlp_memories (
  environment ${int} not null, session_id ${text} not null, customer ${text} not null,
  updated_at ${int} not null, key_id ${text} not null, sealed ${bytes} not null,
  primary key (environment, session_id, customer)
);
create index otlp_memories_by_age on otlp_memories (updated_at);

create table otlp_links (
  id ${id}, environment ${int} not null, session_id ${text} not null, customer ${text} not null,
  trace_id ${text} not null, filed_customer ${text} not null, holding ${int} not null,
  unique (environment, session_id, customer, trace_id, filed_customer)
);
create index otlp_links_by_trace on otlp_links (environment, trace_id);

create table otlp_erasures (
  environment ${int} not null, customer ${text} not null, at ${int} not null,
  primary key (environment, customer)
)`;
}
