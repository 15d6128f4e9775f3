import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { hideKeyedSecrets, Secrets } from '../../server/common/secrets';
import { awkwardText, forAll, quoted } from '../support/properties';

function taught(sql) {
  const secrets = new Secrets();
  secrets.learn(sql);
  return secrets;
}

test.each([
  "'password' = '§', 'user' = 'me'",
  "'S3.Secret-Key'='§'",
  "'fs.oss.accessKeyId' = '§', 'fs.oss.accessKeySecret' = '§'",
  "'fs.azure.account.key.a.blob' = '§'",
  "'properties.sasl.jaas.config' = '§'",
  "'password': '§'",
  'jdbc:db://localhost/a?user=me&password=§&ssl=true',
  'SET s3.access-key=§;',
  'db://me:§@localhost',
])('%s', (shape) => expect(hideKeyedSecrets(shape.replaceAll('§', 'abc'))).toBe(shape.replaceAll('§', '******')));

test.each(["'primary-key' = 'id'", "'tokens.enabled' = 'true'", 'file:///a:b/c', "IN ('token', 'word')"])(
  '%s is no secret',
  (text) => expect(taught(text).hide(text)).toBe(text),
);

test('a secret is hidden without its key too, unless it is so short that it is everywhere', () => {
  const secrets = taught("'password' = 'it''s me', 'token' = 'a'");
  expect(secrets.hide("Bad login: it's me")).toBe('Bad login: ******');
  expect([secrets.hideValue('token', 'a'), secrets.hideValue('name', 'a')]).toEqual(['******', 'a']);
});

test('a secret that starts with another is hidden whole', () => {
  expect(taught("'password' = 'open', 'token' = 'open sesame'").hide('open sesame')).toBe('******');
});

test('whatever a password holds, none of it stays', async () => {
  await forAll(fc.tuple(awkwardText, awkwardText), ([before, after]) => {
    const password = `${before}SESAME${after}`;
    const sql = `('password' = ${quoted(password)}, 'user' = 'bob')`;
    expect(taught(sql).hide(`${sql} gave ${password}`)).toBe("('password' = '******', 'user' = 'bob') gave ******");
  });
});
