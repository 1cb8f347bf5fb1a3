import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';

export interface HttpEnv {
  Bindings: HttpBindings;
  Variables: { requestId: string; keyId?: string; errorCode?: string };
}

export type App = Hono<HttpEnv>;
export type RequestContext = Context<HttpEnv>;

export const COMMON_HEADERS = { 'X-Content-Type-Options': 'nosniff', 'Cache-Control': 'no-store' };
