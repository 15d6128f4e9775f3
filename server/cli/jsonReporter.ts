import type { LakelabError } from '../common/errors';
import type { RunEvent } from '../engine/run';
import type { Progress } from './progress';
import { print, type Reporter } from './reporter';

/** The events of docs/command-line.md, one a line. */
export class JsonReporter implements Reporter {
  constructor(private readonly progress: Progress) {}

  async event(event: RunEvent): Promise<void> {
    switch (event.type) {
      case 'notice':
        return this.progress.note(event.text);
      case 'columns':
        return this.write([{ type: 'columns', columns: event.columns.map(({ name, type }) => ({ name, type })) }]);
      case 'rows':
        return this.write(event.rows.map(([kind, ...values]) => ({ type: 'row', kind, values })));
      case 'job': {
        const { id, name, state, webUi } = event.job;
        return this.write([{ type: 'job', id, name, state, webUi }]);
      }
      case 'expectedError':
        return this.write([{ type: 'expected-error', code: event.error.code, message: event.error.message }]);
      default:
        return this.write([event]);
    }
  }

  error({ code, message, facts: { place, detail } }: LakelabError): void {
    void this.write([{ type: 'error', code, message, ...place, line: place?.line ?? null, trace: detail }]);
  }

  end(): void {
    this.progress.clear();
  }

  private write(events: object[]): Promise<void> {
    this.progress.clear();
    return print(events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  }
}
