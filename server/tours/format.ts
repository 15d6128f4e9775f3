// What a tour file may hold. media/tour.schema.json is generated from this.

import { t } from '@vscode/l10n';
import * as z from 'zod/mini';

const described = <T extends z.ZodMiniType>(description: string, schema: T) => schema.check(z.describe(description));
const optional = <T extends z.ZodMiniType>(description: string, schema: T) =>
  described(description, z.optional(schema));

const lines = () => z.union([z.string(), z.array(z.string())]);
const text = () => z.union([z.string(), z.strictObject({ en: z.string(), 'zh-cn': z.optional(z.string()) })]);

const anchor = () => ({
  method: described(
    'Class#method, with a simple or a full class name. Add /2 for the overload with two parameters.',
    z.string().check(z.regex(/^[^\s#]+#[^\s#/]+(\/\d+)?$/, t('Write it as Class#method'))),
  ),
  call: optional('Stop on the first line of the method that calls a method of this name.', z.string()),
  variable: optional('Stop where this local variable or parameter first has a value.', z.string()),
  when: optional('A Java condition that must hold.', z.string()),
  show: optional('Java expressions, whose values are shown.', z.array(z.string())),
});

export const TOUR_FORMAT = z.strictObject({
  $schema: z.optional(z.string()),
  title: described('A few words. Any text can be one string, or one for each language.', text()),
  summary: optional('What the tour teaches, in a sentence.', text()),
  setup: optional('SQL that runs first, with no stops: one string, or a list of lines.', lines()),
  script: described('The SQL that the stops are in. Its warehouse is new for each walk.', lines()),
  stops: described(
    'In the order in which they are reached.',
    z
      .array(
        z.strictObject({
          title: described('A few words.', text()),
          text: optional('What happens here, and why. It is Markdown.', text()),
          ...anchor(),
          or: optional(
            'For other versions. The first place that exists is used. One without "show" takes that of the stop.',
            z.array(z.strictObject(anchor())),
          ),
        }),
      )
      .check(z.maxLength(200)),
  ),
});

export type TourFile = z.infer<typeof TOUR_FORMAT>;
export type Anchor = NonNullable<TourFile['stops'][number]['or']>[number];
