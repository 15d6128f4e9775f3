import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { rootCause } from '../../server/failures/rootCause';
import { awkwardText, forAll } from '../support/properties';

const encountered = (choices) =>
  `a.ParseException: Encountered "x" at line 1, column 8.\nWas expecting one of:\n${choices.map((choice) => `    ${choice} ...\n`).join('')}`;

test.each([
  [['a.JobException: Job failed', 'java.lang.ArithmeticException: / by zero'], 'ArithmeticException: / by zero'],
  [
    ["a.CalciteContextException: From line 1, column 8 to line 1, column 9: Column 'x' not found"],
    "Column 'x' not found",
  ],
  [['a.Catalog$TableAlreadyExistException: Table t already exists.'], 'Table t already exists.'],
  [['a.SerializedThrowable: java.io.IOException: No space left'], 'IOException: No space left'],
  [['a.TableException: Could not plan', 'java.lang.NullPointerException'], 'Could not plan (NullPointerException)'],
  [['java.lang.StackOverflowError'], 'StackOverflowError'],
  [['a.ValidationException: Available factories are:\n\nprint\ndatagen'], 'Available factories are: print, datagen'],
  [[encountered(['")"', '<EOF>', '")"'])], 'Encountered "x". Was expecting: ")" <EOF>'],
  [[encountered([...'abcdefghi'].map((word) => `"${word}"`))], 'Encountered "x".'],
  [
    ["a.IllegalArgumentException: Could not parse value 'x' for key 'bucket'.", 'a.NumberFormatException: Not a digit'],
    "Could not parse value 'x' for key 'bucket'. NumberFormatException: Not a digit",
  ],
])('%j', (causes, expected) => expect(rootCause(causes)).toBe(expected));

test('any causes give one short line', async () => {
  const cause = fc.tuple(awkwardText, fc.nat(30)).map(([text, times]) => `a.OddException: ${text.repeat(times)}`);
  await forAll(fc.array(cause, { minLength: 1 }), (causes) => expect(rootCause(causes)).toMatch(/^.{1,401}$/));
});
