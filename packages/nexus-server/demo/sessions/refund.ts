import type { SampleSession } from '../script.js';

const model = 'support-large';
const refund = { order_id: 'BK-20417', sku: 'TYRE-700-32', amount_cents: 4200 };
const answer = [
  'Done: €42.00 is on its way back to your Visa ending 4417, ',
  'and should show within five working days. ',
  'The reference is RF-88213. ',
  'There is no need to return the tyre.',
];

export const refundSession: SampleSession = {
  id: 'support-refund',
  customerAccountId: 'bike-shop',
  summary: 'a refund, with a tool that times out and a streamed answer',
  async play(session, after) {
    const system =
      'You are the support agent of a bicycle shop. Look up the order before you promise anything, ' +
      'and ask for a yes before you move money.';
    await session.message({ role: 'system', content: system, ...after(0) });
    const complaint = 'One of the two tyres in order BK-20417 arrived with a split sidewall.';
    await session.message({ role: 'user', content: complaint, ...after(0.1) });

    const lookup = { callId: 'call_1', name: 'get_order' };
    await session.toolCall({ ...lookup, arguments: { order_id: 'BK-20417' }, ...after(1.2) });
    const order = {
      status: 'delivered',
      payment: { method: 'visa', last4: '4417' },
      items: [
        { sku: 'TYRE-700-32', name: 'Touring tyre 700×32', quantity: 2, unit_cents: 4200 },
        { sku: 'TUBE-700', name: 'Inner tube', quantity: 2, unit_cents: 650 },
      ],
    };
    await session.toolResult({ ...lookup, result: order, ...after(0.2) });
    const stock = { callId: 'call_2', name: 'check_stock' };
    await session.toolCall({ ...stock, arguments: { sku: 'TYRE-700-32' }, ...after(0.9) });
    await session.toolResult({
      ...stock,
      result: { in_stock: 0, restock_days: 12 },
      ...after(0.1),
    });
    await session.message({
      role: 'assistant',
      content:
        'I am sorry about that. I can send a new one in about 12 days, or refund €42.00 now. Which would you like?',
      model,
      usage: { input_tokens: 412, output_tokens: 34 },
      ...after(1.6),
    });
    await session.message({
      role: 'user',
      content: 'Refund, please. I ride on Saturday.',
      ...after(21),
    });

    const pay = { name: 'issue_refund', arguments: { ...refund, idempotency_key: 'BK-20417-1' } };
    await session.toolCall({ callId: 'call_3', ...pay, ...after(1.1) });
    const error = { code: 'gateway_timeout', message: 'The payment service took over 5 s.' };
    await session.toolResult({ callId: 'call_3', error, ...after(5) });
    await session.toolCall({ callId: 'call_4', ...pay, ...after(1) });
    await session.toolResult({
      callId: 'call_4',
      result: { refund_id: 'RF-88213' },
      ...after(0.7),
    });
    await session.record({
      type: 'refund.issued',
      schema: 'shop.refund.v1',
      payload: refund,
      ...after(0.01),
    });

    const reply = { role: 'assistant', messageId: 'msg_2', model };
    for (const content of answer) await session.delta({ ...reply, content, ...after(0.3) });
    const usage = { input_tokens: 688, output_tokens: 47 };
    await session.message({ ...reply, content: answer.join(''), usage, ...after(0.05) });
  },
};
