import { describeUnsearched } from '@rainlib/nexus-replay-view';
import type {
  Page,
  SearchHit,
  SearchOptions,
  SearchPage,
  SessionListOptions,
  SessionSummary,
} from '@rainlib/nexus-sdk';
import { trimWhitespace } from '@rainlib/nexus-sdk/internal';
import type { FormEvent, ReactNode } from 'react';
import { useReader } from '../lib/access.js';
import { formatTime, plural } from '../lib/format.js';
import { sessionFiltersOf } from '../lib/links.js';
import { periodProblem } from '../lib/periods.js';
import { navigate, replaceParams, useParams } from '../lib/route.js';
import { type Pages, usePages } from '../lib/use-pages.js';
import { FollowButton, LinkButton } from '../ui/controls.js';
import { ChoiceFilter, TextFilter } from '../ui/filters.js';
import { ListPage, Table } from '../ui/list-page.js';
import { SessionFilterFields } from '../ui/session-filters.js';
import { FindContext } from '../ui/text.js';
import { hitColumns, SESSION_COLUMNS } from './columns.js';

const ROLES = ['user', 'assistant', 'tool', 'system'];
const SORTS = {
  cost: 'Cost',
  calls: 'Model calls',
  duration: 'Duration',
  slowest_call: 'Slowest call',
};

function ListFilters(): ReactNode {
  const params = useParams();
  const { customer } = params;
  const open = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const session = trimWhitespace(event.currentTarget.querySelector('input')?.value ?? '');
    if (session) navigate('replay', { session, customer });
  };
  return (
    <>
      <div className="filter-row">
        <TextFilter
          label="Search text"
          name="text"
          placeholder="Words in a message or a tool's data"
        />
        <form onSubmit={open}>
          <TextFilter label="Session ID" name="q" />
          <button type="submit" className="button primary">
            Open
          </button>
        </form>
      </div>
      <SessionFilterFields params={params}>
        {params.text ? (
          <ChoiceFilter
            label="Role"
            name="role"
            options={ROLES}
            titles={{ '': 'All but system' }}
          />
        ) : (
          <ChoiceFilter
            label="Sort by"
            name="sort"
            options={Object.keys(SORTS)}
            titles={{ '': 'Latest', ...SORTS }}
          />
        )}
      </SessionFilterFields>
    </>
  );
}

/** About a screen. A search goes on until it has these, or has scanned for a while. */
const HITS_PER_LOAD = 20;

function Hits(props: { text: string; pages: Pages<SearchHit>; replies: SearchPage[] }): ReactNode {
  const { text, pages, replies } = props;
  const scanned = replies.reduce((sum, reply) => sum + reply.scanned, 0);
  const reach = replies.at(-1)?.scannedTo;
  return (
    <FindContext value={text}>
      {pages.rows && (
        <p className="pane-note" role="status">
          {plural(pages.rows.length, 'match', 'matches')} in {plural(scanned, 'body', 'bodies')}.{' '}
          {reach && `Searched back to what arrived on ${formatTime(reach)}. `}
          {describeUnsearched(replies)}{' '}
          {replies.some((reply) => reply.systemPromptsLeftOut) && (
            <>
              System prompts also hold the text, and are left out.{' '}
              <LinkButton onClick={() => replaceParams({ role: 'system' })}>
                Search system prompts
              </LinkButton>
            </>
          )}
        </p>
      )}
      <Table
        what="events"
        pages={pages}
        columns={hitColumns(text)}
        rowKey={(row) => `${row.operationId} ${row.spanId}`}
        isFailed={(row) => row.sessionFailed}
      />
    </FindContext>
  );
}

/** The sessions that pass the filters or, given a text, the events of theirs that hold it. */
export function SessionList(): ReactNode {
  const [reader, params] = [useReader(), useParams()];
  const { text } = params;
  const filters = sessionFiltersOf(params);
  const role = (params.role || undefined) as SearchOptions['role'];
  const sort = (params.sort || undefined) as SessionListOptions['sort'];
  // A search and a sort scan, and are too costly to repeat each second.
  const isCostly = Boolean(text || sort);
  const follow = Boolean(params.follow) && !isCostly;
  const pages = usePages<Page<SessionSummary> | SearchPage>({
    key: ['sessions', text, filters, role, sort],
    read: (page) =>
      text
        ? reader.searchSessions(text, { ...page, ...filters, role })
        : reader.listSessions({ ...page, ...filters, sort }),
    rowsPerLoad: HITS_PER_LOAD,
    follow,
    isCostly,
    problem: periodProblem(params),
  });
  return (
    <ListPage
      title="Sessions"
      actions={!isCostly && <FollowButton on={follow} />}
      filters={<ListFilters />}
      pages={pages}
      moreLabel={text ? 'Search further back' : undefined}
    >
      {text ? (
        <Hits
          text={text}
          pages={pages as Pages<SearchHit>}
          replies={pages.replies as SearchPage[]}
        />
      ) : (
        <Table
          what="sessions"
          hint={
            <>
              Record one with an SDK, or bring in a transcript with <code>nexus import FILE</code>.
            </>
          }
          pages={pages as Pages<SessionSummary>}
          columns={SESSION_COLUMNS}
          rowKey={(row) => `${row.sessionId}\n${row.customerAccountId}`}
          isFailed={(row) => row.failedCount > 0}
        />
      )}
    </ListPage>
  );
}
