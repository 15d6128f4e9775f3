import { t } from '@vscode/l10n';
import { addFlinkModule } from '../fixes/remedies';
import type { Rule } from '../rule';

export const missingWebUi: Rule = {
  code: 'missing-web-ui',
  title: 'The web UI is missing',
  about: `\`createLocalEnvironmentWithWebUI\` starts the REST endpoint, but the pages are in \`flink-runtime-web\`. Without it the job
runs, and the browser shows "Unable to load requested file /index.html".`,
  concerns: 'lack',
  check(patient) {
    const { classpath, usage } = patient;
    if (!usage?.signs.has('webUi') || classpath.has('webUi')) return [];
    const message = t(
      'The code asks for the web UI, but flink-runtime-web is missing. The job will run, and the browser will show "Unable to load requested file /index.html".',
    );
    const fixes = addFlinkModule(patient, 'flink-runtime-web');
    return [{ severity: 'warning', message, at: classpath.supplier('clients'), fixes }];
  },
};
