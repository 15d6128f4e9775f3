import type { Jar } from './classpath/classpath';
import type { Fix } from './fixes/change';
import type { Located } from './model/pomFile';
import type { Patient } from './patient';

/** An error means that it will fail. */
export type Severity = 'error' | 'warning' | 'information';

export interface Complaint {
  severity: Severity;
  /** What will be thrown, at which step, and why. */
  message: string;
  /** The jar that creates the need, or else an element. */
  at: Jar | Located | undefined;
  /** The first is the one that "Fix all" applies. */
  fixes: Fix[];
  /** Nothing is broken, so "Fix all" leaves it. */
  isAdvice?: boolean;
}

export interface Rule {
  code: string;
  /** With `about`, the rule's page in docs/diagnostics. */
  title: string;
  about: string;
  /**
   * `build`: Maven stops, whatever the module is for.
   * `run`: it shows when the module runs, which a library does not.
   * `lack`: the same, and it rests on a jar being absent, which a dependency that we cannot see into may disprove.
   */
  concerns: 'build' | 'run' | 'lack';
  check(patient: Patient): Complaint[];
}

export const errorIf = (willFail: boolean): Severity => (willFail ? 'error' : 'warning');
