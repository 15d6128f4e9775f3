import { existsSync } from 'node:fs';
import path from 'node:path';
import { packageRoot } from '../packageRoot';

/** The page that is generated from a rule. */
export function pageOf(code: string): string {
  return path.join(packageRoot, 'docs', 'diagnostics', `${code}.md`);
}

/** Whether a failure with this code is one that the doctor can find in a pom. */
export function isRuleCode(code: string): boolean {
  return existsSync(pageOf(code));
}
