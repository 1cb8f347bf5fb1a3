import { readLines } from '../format/lines.js';
import { run } from './run.js';

for await (const line of readLines(process.stdin)) {
  const answer = await run(JSON.parse(line)).then(
    (result) => ({ result }),
    (error) => ({ failure: String(error) }),
  );
  process.stdout.write(`${JSON.stringify(answer)}\n`);
}
