import { t } from '@vscode/l10n';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { digest } from '../common/cache';
import { asLakelabError } from '../common/errors';
import { isInUse, type Owned } from '../common/processes';
import type { Statement } from '../sql/split';
import { codeTokens } from '../sql/tokens';
import type { Job } from './job';
import type { SqlRun } from './run';
import { besideWarehouse, fileUri } from './warehouse';

/** One start of a statement's job. Flink keeps its checkpoints in the same folder. */
interface Attempt {
  /** Where to go on from, while it has no checkpoint of its own. */
  from?: string;
  /** Until the job has ended. */
  jvm?: Owned;
  hasFinished?: boolean;
}

/** Flink's settings for a new attempt, and what to do with its job. */
export interface Beginning {
  settings: Record<string, string>;
  follow(job: Job): void;
}

const RECORD = 'attempt.json';
/** By their folders: the ends of jobs that a full disk had no room for. */
const unrecorded = new Map<string, Attempt>();

/** The kept checkpoints of one streaming write. It is known by its file and its words, whatever their layout. */
export class Checkpoints {
  private readonly folder: string;

  constructor(
    statement: Statement,
    script: Statement[],
    private readonly run: Pick<SqlRun, 'file' | 'workspace' | 'warehouse' | 'jvm'>,
  ) {
    const words = wordsOf(statement);
    const twins = script.filter((other) => other.start < statement.start && wordsOf(other) === words).length;
    const file = run.file && path.relative(run.workspace, run.file).replaceAll(path.sep, '/');
    this.folder = path.join(besideWarehouse(run, 'checkpoints'), digest([file, words, twins]));
  }

  /** Where the last attempt can go on from, or why it cannot. */
  async last(): Promise<{ from: string } | { obstacle: string }> {
    const folder = this.attempts().at(-1);
    if (!folder) return { obstacle: t('It has not run as a streaming job in this form.') };
    const attempt = unrecorded.get(folder) ?? (JSON.parse(readFileSync(path.join(folder, RECORD), 'utf8')) as Attempt);
    if (attempt.jvm && (await isInUse(attempt.jvm))) return { obstacle: t('Its job is still running.') };
    const from = newestCheckpointIn(folder) ?? attempt.from;
    if (from) return { from };
    return { obstacle: attempt.hasFinished ? t('Its job has finished.') : t('Its job ended before any checkpoint.') };
  }

  /** Until its job has started, the last attempt stands. */
  begin(from?: string): Beginning {
    const folder = path.join(this.folder, String(Date.now()));
    const record = (attempt: Attempt) => {
      if (existsSync(folder)) writeFileAtomic.sync(path.join(folder, RECORD), JSON.stringify(attempt));
    };
    const recordEnd = (attempt: Attempt) => {
      try {
        record(attempt);
        unrecorded.delete(folder);
      } catch {
        unrecorded.set(folder, attempt);
      }
    };
    const recordStart = (job: Job) => {
      // The one before may still be running, if the statement was started twice.
      const old = this.attempts().slice(0, -1);
      for (const each of old.filter((each) => !from?.startsWith(fileUri(each)))) rmSync(each, { recursive: true });
      mkdirSync(folder, { recursive: true });
      record({ from, jvm: { pid: this.run.jvm.pid ?? 0, owner: process.pid } });
      job.canResume = true;
      // Flink deletes the checkpoints of a job that finishes, and to go on from an older one would double rows.
      job.onEnd = () => recordEnd(job.state === 'FINISHED' ? { from: job.savepoint, hasFinished: true } : { from });
    };
    const follow = (job: Job) => {
      try {
        recordStart(job);
      } catch (error) {
        // If it ran on unrecorded, a resume would go on from the attempt before it, and double rows.
        void job.fail(asLakelabError(error));
      }
    };
    const settings = {
      'execution.checkpointing.dir': fileUri(folder),
      'execution.checkpointing.externalized-checkpoint-retention': 'RETAIN_ON_CANCELLATION',
      ...(from && { 'execution.savepoint.path': from }),
    };
    return { settings, follow };
  }

  private attempts(): string[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder).sort() : [];
    return names.map((name) => path.join(this.folder, name)).filter((each) => existsSync(path.join(each, RECORD)));
  }
}

const wordsOf = ({ text }: Statement) => Array.from(codeTokens(text), (token) => token.text).join(' ');

/** Flink writes `_metadata` last, and atomically. */
function newestCheckpointIn(folder: string): string | undefined {
  const whole = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('_metadata'));
  const newest = whole.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1);
  return newest && fileUri(path.dirname(path.join(folder, newest)));
}
