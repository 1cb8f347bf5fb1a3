import { readFileSync } from 'node:fs';
import type { calcPrice, ModelPrice } from '@pydantic/genai-prices';
import { isJsonObject } from '@rainlib/nexus-sdk/internal';
import { parse } from 'lossless-json';
import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { errorCode } from '../../store/engine.js';
import type { ScannedCall } from '../../store/lists/session-scan.js';
import type { Db } from '../../store/tables.js';
import { parseWith } from '../refusal.js';

/** An operator's own prices, by the model's name in lower case. */
export type PriceList = Map<string, ModelPrice>;

type PricedCall = Pick<
  ScannedCall,
  'name' | 'provider' | 'seconds' | `${'input' | 'cached' | 'cache_write' | 'output'}_tokens`
>;

/** What a call cost in US dollars, or undefined if that is not known. */
type CostOf = (call: PricedCall) => number | undefined;

/** Models' names are the reporters' to choose, so there may be any number of them. */
const MAX_REMEMBERED = 20_000;
const DAY_SECONDS = 86_400;
/** Off-peak prices begin and end on the hour or the half hour. */
const OFF_PEAK_STEP_SECONDS = 1800;

/** What a read that prices calls works with. */
export interface PricedStore {
  db: Db;
  pricing(): Promise<CostOf>;
}

interface Listed {
  prices?: ModelPrice;
  /** If its prices depend on the time, they hold for stretches of this many seconds. */
  step?: number;
}

function costAt(prices: ModelPrice, call: PricedCall): number | undefined {
  const { input_tokens: input, output_tokens: output } = call;
  const [cached, written] = [call.cached_tokens ?? 0, call.cache_write_tokens ?? 0];
  if (input === null || output === null || cached + written > input) return undefined;
  // A model with no price at all is free. One that is priced by the second or the page is not.
  if (prices.input_mtok === undefined && Object.keys(prices).length > 0) return undefined;
  const rate = (price: ModelPrice[string] = 0) =>
    typeof price === 'number'
      ? price
      : (price.tiers.findLast(({ start }) => input > start)?.price ?? price.base);
  const millionths =
    (input - cached - written) * rate(prices.input_mtok) +
    cached * rate(prices.cache_read_mtok ?? prices.input_mtok) +
    written * rate(prices.cache_write_mtok ?? prices.input_mtok) +
    output * rate(prices.output_mtok);
  return millionths / 1e6 + rate(prices.requests_kcount) / 1000;
}

/**
 * The library takes a fifth of a millisecond for a call, and a week may have 100,000. So it is
 * asked only which prices hold, and a test compares the sums with its own for every model.
 */
function pricing(calculate: typeof calcPrice, own: PriceList): CostOf {
  const remembered = new LRUCache<string, Listed>({ max: MAX_REMEMBERED });

  function lookUp({ name, provider, seconds }: PricedCall): Listed {
    const model = (name as string).toLowerCase();
    const timestamp = new Date(seconds * 1000);
    const found = calculate({}, model, { providerId: provider ?? undefined, timestamp });
    const prices = own.get(model) ?? own.get(found?.model.id.toLowerCase() ?? '');
    if (prices || !found) return { prices };
    const periods = found.model.prices;
    if (!Array.isArray(periods)) return { prices: periods };
    const hasOffPeak = periods.some(({ constraint }) => constraint?.type === 'time_of_date');
    return { prices: found.model_price, step: hasOffPeak ? OFF_PEAK_STEP_SECONDS : DAY_SECONDS };
  }

  function listed(key: string, call: PricedCall): Listed {
    let entry = remembered.get(key);
    if (!entry) {
      entry = lookUp(call);
      remembered.set(key, entry);
    }
    return entry;
  }

  return (call) => {
    if (call.name === null) return undefined;
    const key = `${call.provider ?? ''}\n${call.name}`;
    const model = listed(key, call);
    const { prices } = model.step
      ? listed(`${key}\n${Math.floor(call.seconds / model.step)}`, call)
      : model;
    return prices && costAt(prices, call);
  };
}

/** Loads the library, which is a megabyte of data, when a price is first needed. */
export function lazyPricing(own: PriceList = new Map()): () => Promise<CostOf> {
  let loading: Promise<CostOf> | undefined;
  return () => {
    loading ??= import('@pydantic/genai-prices').then(({ calcPrice }) => pricing(calcPrice, own));
    return loading;
  };
}

/** Drops what adding binary fractions has left. */
export function dollars(sum: number): number {
  return Number(sum.toPrecision(12));
}

const PRICE_RULE = 'must be a number of dollars, 0 or more';
const amount = z.number(PRICE_RULE).min(0, PRICE_RULE);
const tiers = z
  .array(z.strictObject({ start: z.int().min(0), price: amount }))
  .transform((list) => list.sort((a, b) => a.start - b.start));
const price = z.union(
  [amount, z.strictObject({ base: amount, tiers })],
  `${PRICE_RULE}, or {"base","tiers":[{"start","price"}]}`,
);
const modelPrices = z.strictObject({
  input_mtok: price,
  output_mtok: price,
  cache_read_mtok: price.optional(),
  cache_write_mtok: price.optional(),
});

function parsePrices(text: string): PriceList {
  // Unlike `JSON.parse`, it refuses a name that is given twice.
  const file = parse(text, undefined, Number);
  if (!isJsonObject(file)) throw new Error('it must be a JSON object with a member for each model');
  const list: PriceList = new Map();
  for (const [name, prices] of Object.entries(parseWith(z.record(z.string(), modelPrices), file))) {
    const model = name.trim().toLowerCase();
    if (list.has(model)) throw new Error(`it has ${model} twice`);
    list.set(model, prices);
  }
  return list;
}

export function readPriceFile(path: string): PriceList {
  try {
    return parsePrices(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)));
  } catch (cause) {
    const isEncoding = errorCode(cause) === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    const problem = isEncoding ? 'it must be saved as UTF-8' : (cause as Error).message;
    throw new Error(`Cannot use the prices in ${path}: ${problem}`, { cause });
  }
}
