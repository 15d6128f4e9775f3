import * as fc from 'fast-check';

const text = fc.stringMatching(/^[a-z]{0,20}$/).map((each) => `'湖${each}'`);
const digits = (most) => fc.bigInt({ min: -(10n ** BigInt(most)) + 1n, max: 10n ** BigInt(most) - 1n });
const decimal = (precision) => digits(precision - 2).map((whole) => `'${whole}.25'`);
const day = fc
  .date({ min: new Date('1950-01-01'), max: new Date('2090-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString());
const time = (fraction) => day.map((iso) => `'${iso.slice(0, 10)} ${iso.slice(11, 19)}.${fraction}'`);
const small = fc.integer({ min: -100, max: 100 });

/** A column of every type, each with SQL that can be cast to it. */
const COLUMNS = {
  bo: ['BOOLEAN', fc.boolean()],
  ti: ['TINYINT', small],
  sm: ['SMALLINT', small],
  i: ['INT', fc.integer({ min: -2e9, max: 2e9 })],
  bi: ['BIGINT', digits(18).map((each) => `'${each}'`)],
  fl: ['FLOAT', small.map((each) => each / 4)],
  db: ['DOUBLE', small.map((each) => each / 8)],
  de: ['DECIMAL(8, 2)', decimal(8)],
  wide: ['DECIMAL(38, 2)', decimal(38)],
  文字: ['STRING', text],
  ch: ['CHAR(2)', fc.constantFrom("'ab'", "'cd'")],
  bytes_: ['BYTES', fc.constantFrom("x'00ff'", "x'0102030405060708090a'")],
  da: ['DATE', day.map((iso) => `'${iso.slice(0, 10)}'`)],
  tm: ['TIME(0)', day.map((iso) => `'${iso.slice(11, 19)}'`)],
  ts3: ['TIMESTAMP(3)', time('123')],
  ts6: ['TIMESTAMP(6)', time('123456')],
  ts9: ['TIMESTAMP(9)', time('123456789')],
  ltz: ['TIMESTAMP_LTZ(6)', time('654321')],
  ar: ['ARRAY<INT>', small.map((each) => `ARRAY[${each}, CAST(NULL AS INT)]`)],
  ma: ['MAP<INT, STRING>', text.map((each) => `MAP[2, ${each}]`)],
  ro: ['ROW<a INT, b DECIMAL(20, 2)>', small.map((each) => `ROW(${each}, 1.25)`)],
};

export const EVERY_TYPE = Object.keys(COLUMNS);

/**
 * Seeded statements that create a table `name` (id, dt, and these columns), write to it `count` times, and alter it.
 * `between` are statements of the table's own kind, to mix in.
 */
export async function workload({ name, columns, keys = '', clauses = '', between = [], count, seed }) {
  const names = ['id', 'dt', ...columns.map((column) => `\`${column}\``)];
  const cell = (column) =>
    fc.option(COLUMNS[column][1], { freq: 5 }).map((value) => `CAST(${value} AS ${COLUMNS[column][0]})`);
  const row = fc
    .tuple(fc.nat(30), fc.constantFrom("'mon'", "'周/二'"), ...columns.map(cell))
    .map((cells) => `(${cells.join(', ')})`);
  const insert = fc
    .array(row, { minLength: 1, maxLength: 5 })
    .map((rows) => `INSERT INTO ${name} (${names.join(', ')}) VALUES ${rows.join(', ')}`);
  const inserts = await fc.sample(insert, { seed, numRuns: count });
  const others = (
    await fc.sample(fc.shuffledSubarray(between, { minLength: between.length }), { seed, numRuns: 1 })
  )[0];
  const mixed = inserts.flatMap((each, at) => [each, ...others.filter((_, index) => (index % (count - 1)) + 1 === at)]);
  const declared = [
    'id INT',
    'dt STRING',
    ...columns.map((column) => `\`${column}\` ${COLUMNS[column][0]}`),
    keys,
  ].filter(Boolean);
  return [`CREATE TABLE ${name} (${declared.join(', ')}) ${clauses}`, ...mixed].map((each) => `${each};\n`).join('');
}
