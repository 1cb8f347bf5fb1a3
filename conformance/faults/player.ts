import type { ServerResponse } from 'node:http';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { play } from './play.js';
import { describeRequest, type Request, type Seen, type SeenRequest } from './request.js';
import type { Script, Step } from './script.js';

/** One installed script: picks the step for each request, and remembers what arrived. */
export class Player {
  #script!: Script;
  #upcoming!: Step[];
  #roll!: () => number;
  #requests: SeenRequest[] = [];
  #lastArrival: number | undefined;
  #faults = 0;
  #open = 0;

  constructor(script: Script) {
    this.load(script);
  }

  /** Starts a script from its first step. What was seen so far is kept. */
  load(script: Script): void {
    const generator = mersenne(script.random?.seed ?? 0);
    this.#script = script;
    this.#upcoming = script.steps.flatMap((step) => Array(step.times ?? 1).fill(step));
    this.#roll = () => uniformFloat64(generator);
  }

  answer(request: Request, response: ServerResponse): Promise<void> {
    const { upstream } = this.#script;
    const now = performance.now();
    this.#requests.push(describeRequest(request, now - (this.#lastArrival ?? now), !upstream));
    this.#lastArrival = now;
    this.#open++;
    response.once('close', () => this.#open--);
    return play(this.#nextStep(), request, response, upstream);
  }

  seen(): Seen {
    return {
      attempts: this.#requests.length,
      distinct_bodies: new Set(this.#requests.map((request) => request.sha256)).size,
      faults: this.#faults,
      open: this.#open,
      requests: [...this.#requests],
    };
  }

  #nextStep(): Step {
    const { random } = this.#script;
    if (random && this.#roll() < random.rate) {
      this.#faults++;
      return random.steps[Math.floor(this.#roll() * random.steps.length)] as Step;
    }
    return (this.#upcoming.length > 1 ? this.#upcoming.shift() : this.#upcoming[0]) as Step;
  }
}
