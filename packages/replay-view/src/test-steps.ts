import { decodeChat, decodeTool } from './decode.js';
import type { ReplayStep } from './view.js';

type Sketch = Partial<ReplayStep>;

/** Completes sketched steps. Unless a sketch says otherwise, they are one trace without gaps. */
export function session(...sketches: Sketch[]): ReplayStep[] {
  const base = { type: '', schema: '', customer: '', operationId: 'o', traceId: 't', ai: {} };
  return sketches.map((sketch, at) => ({ ...base, sequence: at + 1, spanId: `s${at}`, ...sketch }));
}

export function say(role: string, content: unknown, more: object = {}): Sketch {
  return { type: 'message.completed', view: decodeChat({ role, content, ...more }) };
}

export function delta(content: unknown, more: object = {}): Sketch {
  return { ...say('assistant', content, more), type: 'message.delta' };
}

export function call(id: string, name?: string): Sketch {
  return { type: 'tool.called', view: decodeTool({ call_id: id, name, arguments: {} }) };
}

export function result(id: string, name?: string): Sketch {
  return { type: 'tool.completed', view: decodeTool({ call_id: id, name, result: 1 }) };
}
