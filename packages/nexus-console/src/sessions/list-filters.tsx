import { trimWhitespace } from '@rainlib/nexus-sdk/internal';
import type { FormEvent, ReactNode } from 'react';
import { navigate, useParams } from '../lib/route.js';
import { ChoiceFilter, TextFilter } from '../ui/filters.js';
import { SessionFilterFields } from '../ui/session-filters.js';

const ROLES = ['user', 'assistant', 'tool', 'system'];
const SORTS = {
  cost: 'Cost',
  calls: 'Model calls',
  duration: 'Duration',
  slowest_call: 'Slowest call',
};

export function ListFilters(): ReactNode {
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
