import { expect, test } from 'vitest';
import { killRepeatedly } from '../faults/support/killing';
import { engine } from '../faults/support/targets';

// A sample of `npm run faults`.
test('killing the engine in a write, and as it starts, loses no commit and leaves nothing', async () => {
  expect(await killRepeatedly(engine, 2)).toBeGreaterThan(0);
});
