import type { ColumnTypes } from './column-types.js';

export function initial({ id, int, text, bytes, keyed }: ColumnTypes): string {
  return `
create table settings (name ${text} primary key, value ${text} not null);

create table encryption_keys (id ${text} primary key, fingerprint ${text} not null);

create table environments (
  id ${id}, tenant ${text} not null, name ${text} not null,
  capture ${text} not null, retention_days ${int} not null,
  unique (tenant, name)
);

create table api_keys (
  id ${text} primary key, hash ${text} not null unique,
  environment ${int} not null references environments (id),
  reporter ${text} not null, permissions ${text} not null, customer ${text} not null,
  created_at ${int} not null, revoked_at ${int}
);

create table audit (
  id ${id}, at ${int} not null, environment ${int} not null references environments (id),
  actor ${text} not null, action ${text} not null, detail ${text} not null
);

create table operations (
  id ${id}, environment ${int} not null, operation_id ${text} not null,
  customer ${text} not null, made_by_customer ${int} not null, reporter ${text} not null,
  operation_key ${text} not null, operation_type ${text} not null, entry_point ${text} not null,
  status ${text} not null, delegates ${text} not null,
  created_at ${int} not null, updated_at ${int} not null,
  unique (operation_id, environment)
);
create index operations_listed on operations (environment, id);
create index operations_by_customer on operations (customer, environment, id);
create index operations_by_status on operations (status, environment, id);
create index operations_by_key on operations (operation_key, environment, id);

create table traces (
  id ${id}, environment ${int} not null, operation ${int} not null,
  operation_id ${text} not null, operation_status ${text} not null,
  operation_type ${text} not null, entry_point ${text} not null, customer ${text} not null,
  trace_id ${text} not null, name ${text} not null, status ${text} not null,
  span_count ${int} not null, running_count ${int} not null,
  failed_count ${int} not null, cancelled_count ${int} not null,
  started_at ${text} not null, started_instant ${text} not null,
  ended_at ${text} not null, ended_instant ${text} not null,
  unique (environment, trace_id, operation)
);
create index traces_listed on traces (environment, id);
create index traces_by_operation on traces (environment, operation_id, id);
create index traces_by_customer on traces (customer, environment, id);
create index traces_by_status on traces (status, environment, id);
create index traces_by_operation_status on traces (operation_status, environment, id);
create index traces_by_operation_type on traces (operation_type, environment, id);
create index traces_by_entry_point on traces (entry_point, environment, id);
create index traces_by_name on traces (environment, name);

create table sessions (
  id ${id}, environment ${int} not null, session_id ${text} not null, arrivals ${int} not null,
  held ${int} not null default 0, erased ${int} not null default 0,
  unique (session_id, environment)
);

create table session_parts (
  id ${id}, session ${int} not null, environment ${int} not null,
  session_id ${text} not null, customer ${text} not null,
  event_count ${int} not null, failed_count ${int} not null,
  first_at ${text} not null, first_instant ${text} not null,
  last_at ${text} not null, last_instant ${text} not null, recency ${int} not null,
  held ${int} not null default 0, erased ${int} not null default 0,
  unique (environment, session_id, customer)
);
create index session_parts_listed on session_parts (environment, recency, id);
create index session_parts_by_customer on session_parts (customer, environment, recency, id);

create table session_types (
  part ${int} not null, type ${text} not null, environment ${int} not null, recency ${int} not null,
  primary key (part, type)
) ${keyed};
create index session_types_listed on session_types (type, environment, recency, part);

create table spans (
  id ${id}, environment ${int} not null, operation ${int} not null, customer ${text} not null,
  trace_id ${text} not null, span_id ${text} not null, parent_span_id ${text},
  span_key ${text} not null, name ${text} not null, kind ${text} not null, status ${text} not null,
  sequence_no ${int} not null, started_at ${text} not null, ended_at ${text},
  attributes_json ${text} not null, output_digest ${text},
  reported_capture ${text} not null, content_capture ${text} not null,
  content_state ${text} not null, received_at ${int} not null,
  instant ${text} not null, sequence ${int} not null, session ${int}, part ${int}, arrival ${int}
);
create index spans_by_session on spans (session, instant, sequence, id);
create unique index spans_by_arrival on spans (session, arrival);
create index spans_by_trace on spans (trace_id, environment, instant, sequence, id);

create table span_names (name ${text} primary key, span ${int} not null) ${keyed};

create table bodies (
  span ${int} primary key, environment ${int} not null, received_at ${int} not null,
  key_id ${text} not null, sealed ${bytes} not null
);
create index bodies_by_age on bodies (environment, received_at, span)`;
}
