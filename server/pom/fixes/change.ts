import type { Coordinates } from '../model/module';

/** One step of a fix. It names dependencies by `group:name`, so it holds however the pom has been edited since. */
export type Change =
  /** Put it on the classpath, by whatever has kept it off: a scope, an exclusion, a version, or its absence. */
  | {
      type: 'require';
      artifact: Coordinates;
      /** A cluster has it in lib/, so it takes the scope of the project's other Flink modules. */
      isOfCluster?: boolean;
      /** It goes last, with all its dependencies excluded. */
      isUber?: boolean;
    }
  /** Take it off the classpath: remove it, or exclude it from the dependency that brings it. */
  | { type: 'banish'; key: string; via: string }
  | { type: 'replace'; key: string; name: string; version: string }
  | { type: 'moveLast'; key: string }
  | { type: 'setScope'; key: string; scope: string }
  | { type: 'setJavaRelease'; from: number; to: number }
  | { type: 'mergeServiceFiles' }
  | { type: 'addLogConfiguration' }
  | { type: 'silence'; code: string };

export interface Fix {
  title: string;
  changes: Change[];
}
