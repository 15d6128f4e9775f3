import type { Job } from './job';

/** The rate is taken over this many readings, because Flink refreshes its counters at its own pace. */
const READINGS_KEPT = 5;
/** A JVM that stands at a breakpoint does not answer. */
const PATIENCE_MS = 2000;
const SOURCE_RECORDS = /^Source__.*\.numRecordsOut$/;
const BACK_PRESSURE = 'backPressuredTimeMsPerSecond';

/** What to watch in a streaming job. */
export interface Health {
  /** From all its sources. Absent at the first reading. */
  recordsPerSecond?: number;
  records: number;
  /** The share of its time that the worst task waits for the next one. */
  backPressure: number;
  checkpoints: { completed: number; failed: number; last?: { durationMs: number; bytes: number } };
}

interface Metric {
  id: string;
  sum: number;
  max: number;
}

interface CheckpointStatistics {
  counts: { completed: number };
  /** The last ten. Unlike the count of failures, it leaves out those that were due before the tasks had started. */
  history: { status: string }[];
  latest: { completed: { end_to_end_duration: number; state_size: number } | null };
}

/** Reads the health of one job from Flink's REST API. */
export class HealthGauge {
  private readings: { at: number; records: number }[] = [];

  constructor(private readonly job: Job) {}

  /** Nothing, if the job does not answer or is not a streaming one. */
  read(): Promise<Health | undefined> {
    return this.readOrThrow().catch(() => undefined);
  }

  private async readOrThrow(): Promise<Health> {
    const { counts, history, latest } = await this.get<CheckpointStatistics>('/checkpoints');
    const { vertices } = await this.get<{ vertices: { id: string }[] }>('');
    const metrics = (await Promise.all(vertices.map(({ id }) => this.metricsOf(id)))).flat();
    const sources = metrics.filter(({ id }) => id !== BACK_PRESSURE);
    const now = { at: performance.now(), records: sources.reduce((total, { sum }) => total + sum, 0) };
    const [first] = this.readings;
    // Until Flink has fetched the counters they are missing, and a rate from that zero would be a leap.
    if (sources.length > 0) this.readings = [...this.readings, now].slice(-READINGS_KEPT);
    const waits = metrics.filter(({ id }) => id === BACK_PRESSURE).map(({ max }) => max / 1000);
    const last = latest.completed && {
      durationMs: latest.completed.end_to_end_duration,
      bytes: latest.completed.state_size,
    };
    return {
      recordsPerSecond: first && Math.max(0, Math.round(((now.records - first.records) * 1000) / (now.at - first.at))),
      records: now.records,
      backPressure: Math.max(0, ...waits),
      checkpoints: {
        completed: counts.completed,
        failed: history.filter(({ status }) => status === 'FAILED').length,
        last: last ?? undefined,
      },
    };
  }

  private async metricsOf(vertex: string): Promise<Metric[]> {
    const resource = `/vertices/${vertex}/subtasks/metrics`;
    const known = (await this.get<Metric[]>(resource)).map(({ id }) => id);
    const wanted = known.filter((id) => id === BACK_PRESSURE || SOURCE_RECORDS.test(id));
    return wanted.length > 0 ? this.get(`${resource}?agg=sum,max&get=${wanted.map(encodeURIComponent).join(',')}`) : [];
  }

  private async get<T>(resource: string): Promise<T> {
    const url = new URL(`/jobs/${this.job.id}${resource}`, this.job.webUi);
    const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as T;
  }
}
