import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { controllerUnder } from '../../server/common/task';
import type { LaunchArguments, Program } from '../../server/debug/adapter/host';
import { shipped } from '../../server/labs/shipped';
import { readTour, type Tour } from '../../server/tours/tour';
import { type RunScript, Walk } from '../../server/tours/walk';
import type { Context } from '../context';
import { applyRemedy, withoutLinks } from '../remedies';

/** A tour, as the program of a debug session. */
export async function tourProgram(
  context: Context,
  file: string,
  { paimon, flink }: LaunchArguments,
): Promise<Program> {
  const { course, guide, pages, panel, sqlRuns } = context;
  const [name = file] = [...shipped('tours')].find(([, each]) => each === file) ?? [];
  const tour = await readTour(name, course.language);
  const document = await pages.open(`${tour.title.replaceAll('/', ' ')}.sql`, tour.script);
  return async ({ debug, debugging, task }) => {
    const stop = controllerUnder(task.signal);
    const runScript: RunScript = (request) =>
      sqlRuns.run(document, { ...request, file: undefined, stack: { paimon, flink } }, stop.signal);
    const walk = new Walk(tour, debug);
    // The guide speaks in comments.
    walk.once('visit', () => panel.expectComment());
    course.mark('tour', name, 'started');
    const exitCode = await guide.accompany(
      walk,
      () => stop.abort(),
      () => walk.run(debugging, runScript),
    );
    if (exitCode === 0) {
      course.mark('tour', name, 'done');
      void offerNext(tour);
    }
    return exitCode;
  };
}

async function offerNext({ name, title }: Tour): Promise<void> {
  const names = [...shipped('tours').keys()];
  const next = names.includes(name) && names[names.indexOf(name) + 1];
  const offers = next ? [{ title: t('Next Tour'), command: 'lakelab.startTour', arguments: [next] }] : [];
  await applyRemedy(
    await vscode.window.showInformationMessage(withoutLinks(t('You have finished "{0}".', title)), ...offers),
  );
}
