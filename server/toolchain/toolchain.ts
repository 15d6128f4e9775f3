import type { Cache } from '../common/cache';

/** What the user has told us about their tools. Whatever is left out is found. */
export interface Toolchain {
  cache: Cache;
  javaHome?: string;
  mavenPath?: string;
  mavenSettings?: string;
  /** Added to every JVM that runs Flink. */
  jvmOptions: string[];
}
