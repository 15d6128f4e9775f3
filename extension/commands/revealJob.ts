import type { Job } from '../../server/engine/job';
import type { Context } from '../context';
import { revealPlace } from '../views/places';

export async function revealJob(_: Context, { origin }: Job): Promise<void> {
  if (origin) await revealPlace(origin);
}
