import type { Rule } from '../rule';

/** It has no check of its own: reading the pom, or Maven, finds these before any rule can run. */
export const INVALID_POM: Pick<Rule, 'code' | 'title' | 'about'> = {
  code: 'invalid-pom',
  title: 'The pom cannot be read',
  about: `It is not well-formed XML, its parents or properties form a cycle, or Maven refuses it for a reason that the message
gives. No other finding is reported until this one is mended.

A pom can be at most 16 MB, and nest 100 elements deep. External entities are never read.`,
};
