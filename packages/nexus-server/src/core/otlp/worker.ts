// The other end of `OtlpWork`. The build makes it a file of its own.

import { deserialize, serialize } from 'node:v8';
import { Keyring } from '../encryption/keyring.js';
import { TASKS, type TaskCall } from './work.js';

export default function runTask({ task, keys, input }: TaskCall): Uint8Array {
  return serialize(TASKS[task](new Keyring(keys, "the server's keys"), deserialize(input)));
}
