import type { Context } from '../context';
import { languageOf, runnableDocument } from '../documents';

export async function runFile({ sqlRuns, mainRuns }: Context, uri?: unknown, mainClass?: unknown): Promise<void> {
  const document = await runnableDocument(uri);
  if (languageOf(document) === 'sql') await sqlRuns.run(document);
  else await mainRuns.run(document, { mainClass: typeof mainClass === 'string' ? mainClass : undefined });
}
