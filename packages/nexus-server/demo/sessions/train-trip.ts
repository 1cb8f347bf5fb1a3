import type { SampleSession } from '../script.js';

const model = 'travel-small';

export const trainTripSession: SampleSession = {
  id: 'travel-train-trip',
  customerAccountId: 'rail-app',
  summary: 'a booking in Japanese that is handed to a person',
  async play(session, after) {
    const wish = '明日の朝、東京から京都へ行きたいです。車椅子の席はありますか？🚄';
    await session.message({ role: 'user', content: wish, ...after(0) });
    const search = { callId: 'call_1', name: 'search_trains' };
    const query = { from: '東京', to: '京都', after: '07:00', wheelchair: true };
    await session.toolCall({ ...search, arguments: query, ...after(0.8) });
    const trains = [
      { train: 205, departs: '07:12', arrives: '09:23', wheelchair_spaces: 0 },
      { train: 209, departs: '07:42', arrives: '09:54', wheelchair_spaces: 2 },
    ];
    await session.toolResult({ ...search, result: trains, ...after(0.4) });
    await session.message({
      role: 'assistant',
      content: '7時42分発の209号に車椅子スペースが2席あります。京都着は9時54分です。予約しますか？',
      model,
      usage: { input_tokens: 305, output_tokens: 52 },
      ...after(1.1),
    });
    await session.message({ role: 'user', content: 'はい、お願いします。', ...after(12) });

    const book = { callId: 'call_2', name: 'book_seat' };
    await session.toolCall({ ...book, arguments: { train: 209, wheelchair: true }, ...after(0.7) });
    const error = { code: 'staff_required', message: 'A ramp must be arranged by station staff.' };
    await session.toolResult({ ...book, error, ...after(0.3) });
    const handoff = { queue: 'accessibility', reason: 'staff_required', train: 209 };
    await session.record({
      type: 'handoff.requested',
      schema: 'rail.handoff.v1',
      payload: handoff,
      ...after(0.6),
    });
    await session.message({
      role: 'assistant',
      content: 'スロープの手配が必要なため、予約はまだ完了していません。担当者におつなぎします。',
      model,
      usage: { input_tokens: 431, output_tokens: 38 },
      ...after(0.9),
    });
  },
};
