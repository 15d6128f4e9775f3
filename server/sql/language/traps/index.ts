import type { Trap } from '../finding';
import { foreignConnector } from './foreignConnector';
import { latestOffset } from './latestOffset';
import { noChangelog } from './noChangelog';
import { noCheckpoints } from './noCheckpoints';
import { options } from './options';
import { reservedWord } from './reservedWord';
import { batchOnly, streamingOnly } from './runtimeMode';
import { trinoSyntax } from './trinoSyntax';
import { twoSlashUri } from './twoSlashUri';
import { upsertWithoutKey } from './upsertWithoutKey';

export const TRAPS: Trap[] = [
  batchOnly,
  foreignConnector,
  latestOffset,
  noChangelog,
  noCheckpoints,
  options,
  reservedWord,
  streamingOnly,
  trinoSyntax,
  twoSlashUri,
  upsertWithoutKey,
];
