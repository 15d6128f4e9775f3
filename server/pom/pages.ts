import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Language } from '../common/language';
import { packageRoot } from '../packageRoot';

/** The page that is generated from a rule, or its translation. */
export function pageOf(code: string, language: Language): string {
  return path.join(packageRoot, 'docs', 'diagnostics', language === 'en' ? '' : language, `${code}.md`);
}

/** Whether a failure with this code is one that the doctor can find in a pom. */
export function isRuleCode(code: string): boolean {
  return existsSync(pageOf(code, 'en'));
}
