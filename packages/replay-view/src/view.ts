/** Any value, shown as a tree. */
export interface JsonView {
  kind: 'json';
  value: unknown;
}

export interface TextPart {
  kind: 'text';
  text: string;
}

/** A block that is neither text nor a tool is kept as JSON, so that nothing is hidden. */
export type MessagePart = TextPart | JsonView | ToolView;

export interface MessageView {
  kind: 'message';
  role: string;
  parts: MessagePart[];
  messageId?: string;
  model?: string;
  usage?: unknown;
  /** Present when the model failed to answer. */
  error?: unknown;
}

export interface ToolView {
  kind: 'tool';
  phase: 'called' | 'completed' | 'failed';
  callId: string;
  name?: string;
  /** The arguments, the result or the error, according to `phase`. */
  value: unknown;
}

/** What a viewer draws for one event. Strings in it are text, never markup. */
export type ReplayView = JsonView | MessageView | ToolView;

/** One event of a session. It has no view while its body is unavailable or not yet loaded. */
export interface ReplayStep {
  type: string;
  view?: ReplayView | undefined;
}
