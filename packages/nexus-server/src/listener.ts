export interface ListenOptions {
  host: string;
  port: number;
  /** How long a request, or one message of a stream, may take to arrive whole. */
  requestTimeoutMs: number;
}

/** A transport that is accepting connections. */
export interface Listener {
  port: number;
  /** Stops accepting, and waits for running requests. Those still there at `deadline` are cut. */
  close(deadline: AbortSignal): Promise<void>;
}
