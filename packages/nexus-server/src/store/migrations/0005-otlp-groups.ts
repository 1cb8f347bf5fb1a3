import type { ColumnTypes } from './column-types.js';

const SPANS_OF_OPERATION = `operations o join spans s on s.operation = o.id
  where o.operation_id like 'otlp-%'`;

/**
 * Lets OTLP events move when a parent comes late, and keeps each step's reads short. An operation
 * that is stored already becomes a group if all of it is below one missing span.
 */
export function otlpGroups({ id, int, text }: ColumnTypes): string {
  return `
alter table otlp_traces add column failures ${int} not null default 0;
create index otlp_parts_in_order on otlp_parts (trace, started, ended desc);
create index snapshots_by_id on spans (trace_id, span_id) where sequence = 0;
create index snapshots_by_parent on spans (trace_id, parent_span_id) where sequence = 0;

create table otlp_groups (
  id ${id}, environment ${int} not null, trace_id ${text} not null, key_customer ${text} not null,
  awaits ${text} not null, session_id ${text} not null, customer ${text} not null,
  operation ${int} not null, first_span ${int} not null, last_span ${int} not null,
  sequence ${int} not null, received_at ${int} not null
);
create index otlp_groups_by_trace on otlp_groups (environment, trace_id, awaits, session_id, customer);
create index otlp_groups_by_span on otlp_groups (operation, last_span);

insert into otlp_groups (environment, trace_id, key_customer, awaits, session_id, customer,
  operation, first_span, last_span, sequence, received_at)
select environment, trace_id, key_customer, awaits,
  coalesce((select session_id from sessions where id = session), trace_id), customer,
  operation, first_span, last_span, sequence, received_at
from (
  select o.environment, o.id as operation, o.customer, min(s.trace_id) as trace_id,
    case when o.made_by_customer = 1 then o.customer else '' end as key_customer,
    min(s.session) as session, min(s.id) as first_span, max(s.id) as last_span,
    max(s.sequence) as sequence, min(s.received_at) as received_at
  from ${SPANS_OF_OPERATION} group by o.id having count(distinct s.session) <= 1
) as stored join (
  select operation as below, min(parent) as awaits from (
    select s.operation, coalesce(s.parent_span_id, '') as parent from ${SPANS_OF_OPERATION} and s.sequence = 0
    except select s.operation, s.span_id from ${SPANS_OF_OPERATION} and s.sequence = 0
  ) as tops group by operation having count(*) = 1 and min(parent) != ''
) as missing on below = operation`;
}
