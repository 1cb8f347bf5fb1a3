import { spoolStatus } from '@rainlib/nexus-sdk/spool';
import { expect, test, vi } from 'vitest';
import { listReleases, releaseSources } from '../../../../conformance/releases/releases.js';
import { sdkProgram } from '../../../../conformance/releases/sdk-program.js';
import { LANGUAGES, PRODUCER_FILES, Producers } from '../../support/producers.js';

const producers = new Producers();
const WAIT = { timeout: 60_000 };

test.each(
  listReleases().flatMap((release) =>
    LANGUAGES.map((language) => [release.version, language, release]),
  ),
)(
  'the %s SDK for %s goes on working on a file that it shares with this one',
  async (_, language, release) => {
    const old = await sdkProgram(
      releaseSources(release),
      PRODUCER_FILES[language],
      producers.folder,
    );
    const proxy = producers.faults.install({ steps: [{ status: 503 }] });
    const job = { spool: producers.newSpool(), baseUrl: proxy.url };

    // The old one makes the file, and is still writing when the new one adds to its format.
    const running = producers.start(old, { ...job, count: 1e6, pauseMs: 10 });
    await vi.waitUntil(() => running.recorded.length > 0, WAIT);
    const upgraded = producers.start(language, { ...job, count: 30, pauseMs: 5, closeMs: 100 });
    expect(await upgraded.done).toMatchObject({ accepted: 0, rejected: 0 });
    const soFar = running.recorded.length;
    await vi.waitUntil(() => running.recorded.length > soFar, WAIT);

    // Both deliver at once, and then the old one alone opens the changed file and drains it.
    proxy.replace({ upstream: producers.server.url, steps: [{ forward: true }] });
    const rival = producers.start(language, { ...job, count: 30, pauseMs: 5 });
    expect(await rival.done).toMatchObject({ rejected: 0 });
    running.child.kill('SIGKILL');
    await running.done;
    expect(await producers.start(old, job).done).toMatchObject({ rejected: 0, pending: 0 });
    expect(spoolStatus(job.spool)).toMatchObject({ pending: 0, rejected: 0, bytes: 0 });
    for (const producer of [running, upgraded, rival]) await producers.expectStored(producer);
  },
  300_000,
);
