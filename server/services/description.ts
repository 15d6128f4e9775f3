import type { Dependency } from '../toolchain/artifacts';
import type { BareFile } from '../toolchain/bareFiles';
import type { JdkRange } from '../toolchain/jdk';
import services from './services.json';

/** All that the supervisor knows of a server. A new one needs an entry in services.json, and no code. */
export interface Description {
  title: string;
  version: string;
  /** What Maven downloads for it. */
  megabytes: number;
  jdks: JdkRange;
  notOn?: string[];
  dependencies?: Dependency[];
  files?: BareFile[];
  /** The folder among `files` whose jars go on the classpath. */
  lib?: string;
  /** A package of server/runner/extras that goes there too. */
  extra?: string;
  /** Their names. Clients connect to `port`. */
  ports: string[];
  /** Files to write in its folder. A value can hold a `{port}`, `{folder}`, `{files}`, `{warehouse}` or `{warehouseLink}`. */
  properties: Record<string, Record<string, string>>;
  jvm: string[];
  firstRun?: { makes: string; main: string[] };
  main: string[];
  /** What it logs once it serves. */
  ready: string;
  /** How long it may take to shut down. One that recovers as quickly as it shuts down gets no time. */
  graceMs?: number;
}

export type ServiceName = keyof typeof services;

export const SERVICES = services as unknown as Record<ServiceName, Description>;
export const SERVICE_NAMES = Object.keys(services) as ServiceName[];
