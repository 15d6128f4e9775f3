/** As Java's `Double.toString` writes it. */
export function javaDouble(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  const [digits = '', exponent] = (size >= 1e-3 && size < 1e7 ? String(value) : value.toExponential()).split('e');
  return `${digits.includes('.') ? digits : `${digits}.0`}${exponent ? `E${Number(exponent)}` : ''}`;
}

/** With the fewest digits that still give the same 32 bits. */
export function javaFloat(value: number): string {
  for (let digits = 1; digits < 9 && value !== 0; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return javaDouble(short);
  }
  return javaDouble(value === 0 ? value : Number(value.toPrecision(9)));
}
