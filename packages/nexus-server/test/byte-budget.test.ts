import { expect, it } from 'vitest';
import { ByteBudget } from '../src/core/load/byte-budget.js';

/** Takes a hundred bytes a request until it is refused, and gives how many it got. */
function fill(budget: ByteBudget, id: string, tenant: string): number {
  let taken = 0;
  while (budget.reserve({ id, tenant }).tryTake(100)) taken += 100;
  return taken;
}

it('leaves room for another key and another tenant, whoever has filled a share', () => {
  const budget = new ByteBudget(60_000);
  expect(fill(budget, 'a1', 'a')).toBe(20_000);
  expect(fill(budget, 'a2', 'a')).toBe(6600);
  expect(fill(budget, 'b1', 'b')).toBe(11_100);
  expect(fill(budget, 'c1', 'c')).toBe(7400);
});

it('lets a lone request pass its share, and frees what it held', () => {
  const budget = new ByteBudget(1000);
  const [small, large] = ['a', 'b'].map((id) => budget.reserve({ id, tenant: id }));
  small?.take(100);
  large?.take(900);
  expect(() => large?.take(1)).toThrow(/too many bytes/);
  large?.release();
  expect(budget.heldBytes).toBe(100);
});
