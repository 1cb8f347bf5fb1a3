import { Refusal } from '../refusal.js';

/** Each open stream asks the database four times a second. */
export const MAX_FOLLOWERS_PER_TENANT = 200;
const MAX_FOLLOWERS = 1000;

/** Counts the open event streams of one server. */
export class Followers {
  count = 0;
  readonly #byTenant = new Map<string, number>();

  /** Gives the function to call when the stream ends. */
  join(tenant: string): () => void {
    const ofTenant = () => this.#byTenant.get(tenant) ?? 0;
    if (ofTenant() >= MAX_FOLLOWERS_PER_TENANT || this.count >= MAX_FOLLOWERS) {
      const limits = `${MAX_FOLLOWERS_PER_TENANT} open streams for a tenant and ${MAX_FOLLOWERS} in all`;
      throw new Refusal('UNAVAILABLE', `a server allows ${limits}; try again`);
    }
    const add = (step: number) => {
      this.count += step;
      this.#byTenant.set(tenant, ofTenant() + step);
    };
    add(1);
    return () => add(-1);
  }
}
