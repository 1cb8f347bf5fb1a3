import { setTimeout as sleep } from 'node:timers/promises';
import type { Session } from '@rainlib/nexus-sdk';
import { type Agent, ask, type Message } from '../agent.js';
import { startFakeProvider, type Turn } from '../fake-provider.js';
import type { SampleSession } from '../script.js';

const refund = { order_id: 'BK-20417', sku: 'TYRE-700-32', amount_cents: 4200 };
const order = {
  status: 'delivered',
  payment: { method: 'visa', last4: '4417' },
  items: [
    { sku: 'TYRE-700-32', name: 'Touring tyre 700×32', quantity: 2, unit_cents: 4200 },
    { sku: 'TUBE-700', name: 'Inner tube', quantity: 2, unit_cents: 650 },
  ],
};
const pay: Turn = { call: [{ name: 'issue_refund', arguments: refund }] };

const TURNS: Turn[] = [
  {
    call: [
      { name: 'get_order', arguments: { order_id: refund.order_id } },
      { name: 'check_stock', arguments: { product: 'Touring tyre 700×32' } },
    ],
  },
  {
    say: 'I am sorry about that. I can send a new one in about 12 days, or refund €42.00 now. Which would you like?',
  },
  {
    call: [
      { name: 'ask_billing', arguments: { task: 'Refund one tyre, €42.00, of order BK-20417.' } },
    ],
  },
  pay,
  { say: 'The payment service timed out, and no money moved. I will try once more.', ...pay },
  { say: 'Refunded €42.00 to the Visa ending 4417, reference RF-88213.' },
  {
    say:
      'Done: €42.00 is on its way back to your Visa ending 4417, and should show within five ' +
      'working days. The reference is RF-88213. There is no need to return the tyre.',
  },
];

function billingAgent(url: string, session: Session): Agent {
  let attempts = 0;
  async function issueRefund(): Promise<object> {
    await sleep(++attempts === 1 ? 500 : 120);
    if (attempts === 1) throw new Error('The payment service did not answer in time.');
    await session.record({ type: 'refund.issued', schema: 'shop.refund.v1', payload: refund });
    return { refund_id: 'RF-88213' };
  }
  return {
    url,
    model: 'billing-small',
    system: 'You issue refunds of up to €100. If a payment fails, try once more.',
    tools: {
      issue_refund: {
        description: 'Pays an amount back to the card that paid for the order.',
        parameters: { order_id: 'string', sku: 'string', amount_cents: 'integer' },
        run: issueRefund,
      },
    },
  };
}

function supportAgent(url: string, session: Session): Agent {
  return {
    url,
    model: 'support-large',
    system:
      'You are the support agent of a bicycle shop. Look up the order before you promise anything, ' +
      'and ask for a yes before you move money.',
    tools: {
      get_order: {
        description: 'Gives the status, payment and items of an order.',
        parameters: { order_id: 'string' },
        run: () => sleep(90, order),
      },
      check_stock: {
        description: 'Says how many of a product are in stock, and when more arrive.',
        parameters: { product: 'string' },
        run: () => sleep(40, { in_stock: 0, restock_days: 12 }),
      },
      ask_billing: {
        description: 'Hands a task to the billing agent, and gives its report.',
        parameters: { task: 'string' },
        run({ task }, parentCallId) {
          const billing = session.agent('billing', { parentCallId });
          return ask(billing, billingAgent(url, billing), [], String(task));
        },
      },
    },
  };
}

/** Recorded through the tap as it happens, so its times are real. */
export const refundSession: SampleSession = {
  id: 'support-refund',
  customerAccountId: 'bike-shop',
  summary: 'a refund, with whole model calls, a sub-agent and a tool that fails',
  async play(session) {
    const provider = await startFakeProvider(TURNS);
    try {
      const support = supportAgent(provider.url, session);
      const history: Message[] = [];
      const complaint = 'One of the two tyres in order BK-20417 arrived with a split sidewall.';
      await ask(session, support, history, complaint);
      // An application changes its prompt as it learns more, and the replay shows each version.
      support.system += ' This customer has been offered a refund of €42.00.';
      await ask(session, support, history, 'Refund, please. I ride on Saturday.');
    } finally {
      provider.stop();
    }
  },
};
