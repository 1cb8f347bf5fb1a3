import { createDecipheriv } from 'node:crypto';
import { existsSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Keyring } from '../src/core/encryption/keyring.js';
import { loadKeyring } from '../src/core/encryption/load-keyring.js';
import { reencrypt } from '../src/core/encryption/reencrypt.js';
import { eraseSession } from '../src/core/governance/erasure.js';
import { expectRefusal } from './support/api.js';
import { event, range } from './support/events.js';
import { type Engine, encryptionKey, Harness, onEachEngine } from './support/harness.js';

async function seeded(engine: Engine, encryptionKeys?: string) {
  const nexus = await new Harness(engine).open({ encryptionKeys });
  onTestFinished(() => nexus.close());
  const api = await nexus.caller();
  await api.store(range(60).map((n) => event(n)));
  return { nexus, api };
}

it('seals with AES-256-GCM in the stored format, under a new nonce each time', () => {
  const key = Buffer.alloc(32, 1);
  const keyring = new Keyring(`k1:${key.toString('base64')}`, 'a test');
  const owner = { environment: 1, operation: 2, span_id: 'ab' };
  const all = range(600).map(() => keyring.seal(owner, 'héllo').sealed);
  expect(new Set(all.map((sealed) => sealed.toString('hex', 0, 12))).size).toBe(600);
  const sealed = all[0] as Buffer;
  const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(0, 12));
  decipher.setAAD(Buffer.from('nexus.body/1 1 2 ab')).setAuthTag(sealed.subarray(-16));
  expect(`${decipher.update(sealed.subarray(12, -16))}${decipher.final()}`).toBe('héllo');
});

it.each(['k1', 'k1:c2hvcnQ=', `:${'A'.repeat(43)}=`, `${encryptionKey('k1')},`])(
  'names the entry of a malformed key list, and not its text (%#)',
  (text) => {
    const message = /^Encryption key \d in HERE must be an ID, a colon and 32 bytes in base64\.$/;
    expect(() => new Keyring(text, 'HERE')).toThrow(message);
  },
);

it('keeps its files private, and never replaces a lost key file', async () => {
  const { nexus, api } = await seeded('SQLite');
  const path = join(nexus.options.data, 'encryption.key');
  for (const name of ['encryption.key', 'nexus.db', 'nexus.db-wal']) {
    expect(statSync(join(nexus.options.data, name)).mode & 0o777).toBe(0o600);
  }
  renameSync(path, `${path}.away`);
  await expect(nexus.start()).rejects.toThrow(/need the encryption key \w+, which is missing/);
  expect(existsSync(path)).toBe(false);
  renameSync(`${path}.away`, path);
  expect((await api.at(await nexus.start()).content(1)).status).toBe(200);
});

it('says so when a reader keeps erased ciphertext on disk', async () => {
  const { nexus, api } = await seeded('SQLite');
  const backup = new Database(join(nexus.options.data, 'nexus.db'));
  backup.exec('begin; select count(*) from bodies');
  const erase = () => eraseSession(nexus.store, 'tester', { ...api.named, session: 's' });
  // Each look at the clock is a second later, so the wait for the reader soon runs out.
  let now = Date.now();
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += 1000));
  await expect(erase()).rejects.toThrow(/old ciphertext on disk/);
  const eraser = await nexus.caller({ ...api.named, permissions: ['governance.erase'] });
  const { status, body } = await eraser.send('POST', '/erasures', { session_id: 's' });
  expect([status, body.message]).toEqual([503, expect.stringMatching(/old ciphertext/)]);
  clock.mockRestore();
  expect((await api.content(1)).body.reason).toBe('erased');
  backup.close();
  await erase();
  expect(statSync(join(nexus.options.data, 'nexus.db-wal')).size).toBe(0);
});

onEachEngine((engine) => {
  it('does not start with a missing or a wrong key', async () => {
    const { nexus } = await seeded(engine, encryptionKey('k1'));
    const start = (encryptionKeys?: string) => nexus.start({ encryptionKeys });
    await expect(start(encryptionKey('k1'))).rejects.toThrow(/key k1 in NEXUS_ENC\w+ is wrong/);
    await expect(start(encryptionKey('k2'))).rejects.toThrow(/key k1, which is missing/);
    await expect(start()).rejects.toThrow(/encryption key/);
  });

  it('rotates: the first key writes, the old one reads, and then it can go', async () => {
    const [old, next] = [encryptionKey('old'), encryptionKey('next')];
    const { nexus, api } = await seeded(engine, old);
    const both = { ...nexus.options, encryptionKeys: `${next}, ${old}` };
    const rotated = api.at(await nexus.start(both));
    await rotated.store([event(61)]);
    expect((await rotated.content(1)).status).toBe(200);
    await expect(nexus.start({ encryptionKeys: next })).rejects.toThrow(/key old/);

    expect(await reencrypt(nexus.store, await loadKeyring(nexus.store, both), 'tester')).toBe(60);
    const after = api.at(await nexus.start({ encryptionKeys: next }));
    for (const n of [1, 60, 61]) {
      expect((await after.content(n)).body.output_preview).toBe(event(n).output_preview);
    }
  });

  it('does not serve a body that was moved to another row', async () => {
    const { nexus, api } = await seeded(engine, encryptionKey('k1'));
    await nexus.sql('update bodies set sealed = (select sealed from bodies where span = 2)');
    expectRefusal(await api.content(1), 500, 'INTERNAL');
    expect((await api.content(2)).status).toBe(200);
  });
});
