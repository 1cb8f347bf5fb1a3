import type Database from 'better-sqlite3';
import type { SqliteDatabase, SqliteStatement } from 'kysely';

/** Statements differ by their number of rows, so there is no small fixed set of them. */
const MAX_CACHED_STATEMENTS = 256;

/** Reads rows as lists and names their values here, which takes a third less than the driver's way. */
function namingRows(statement: Database.Statement): SqliteStatement {
  let names: string[] = [];
  let blank: Record<string, unknown> = {};
  function toRow(values: unknown): object {
    const list = values as unknown[];
    // At the first row, and after a migration has added a column.
    if (list.length !== names.length) {
      names = statement.columns().map(({ name }) => name);
      blank = Object.fromEntries(names.map((name) => [name, null]));
    }
    const row = { ...blank };
    for (let at = 0; at < list.length; at++) row[names[at] as string] = list[at];
    return row;
  }
  return {
    reader: true,
    all: (parameters) => statement.raw().all(parameters).map(toRow),
    run: (parameters) => statement.run(parameters),
    iterate: (parameters) => statement.raw(false).iterate(parameters),
  };
}

export function cachingStatements(database: Database.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  function prepare(text: string): SqliteStatement {
    const statement = database.prepare(text);
    return statement.reader ? namingRows(statement) : statement;
  }
  return {
    close: () => database.close(),
    prepare(text) {
      const statement = statements.get(text) ?? prepare(text);
      statements.delete(text);
      statements.set(text, statement);
      if (statements.size > MAX_CACHED_STATEMENTS) {
        statements.delete(statements.keys().next().value as string);
      }
      return statement;
    },
  };
}
