import { readFileSync } from 'node:fs';
import { isJsonObject } from '@rainlib/nexus-sdk/internal';
import { parse } from 'lossless-json';
import * as z from 'zod';
import { errorCode } from '../../store/engine.js';
import { parseWith } from '../refusal.js';
import type { PriceList } from './prices.js';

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
