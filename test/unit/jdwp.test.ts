import * as fc from 'fast-check';
import { Duplex } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { JdwpError } from '../../server/debug/jdwp/commands';
import { Connection } from '../../server/debug/jdwp/connection';
import { EVENT_KINDS, readEventSet } from '../../server/debug/jdwp/events';
import { parameterSignatures, typeName } from '../../server/debug/jdwp/signatures';
import { readValue, valueToWire } from '../../server/debug/jdwp/values';
import { Vm } from '../../server/debug/jdwp/vm';
import { byte, int, list, MalformedPacket, Reader, short, string } from '../../server/debug/jdwp/wire';
import { forAll } from '../support/properties';

const HANDSHAKE = Buffer.from('JDWP-Handshake');
const tagged = (tag, values) => values.map((value) => ({ tag, value }));
const primitives = fc.oneof(
  tagged('Z', fc.boolean()),
  tagged('B', fc.integer({ min: -128, max: 127 })),
  tagged('C', fc.nat(0xffff)),
  tagged('S', fc.integer({ min: -32_768, max: 32_767 })),
  tagged('I', fc.integer()),
  tagged('J', fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n })),
  tagged('F', fc.float()),
  tagged('D', fc.double()),
);

const silentSocket = () => new Duplex({ read: () => undefined, write: (_, __, done) => done() });
const reply = (id, body, error = 0) => Buffer.concat([int(11 + body.length), int(id), byte(0x80), short(error), body]);

test('a primitive comes back from the wire as it went', async () => {
  await forAll(primitives, (value) => expect(readValue(undefined, new Reader(valueToWire(value)))).toEqual(value));
});

test('any bytes are values, or a malformed packet', async () => {
  await forAll(fc.uint8Array(), (bytes) => {
    const reader = new Reader(Buffer.from(bytes));
    try {
      expect(reader.list(() => readValue(undefined, reader)).length).toBeLessThan(bytes.length);
    } catch (error) {
      expect(error).toBeInstanceOf(MalformedPacket);
    }
  });
});

test('replies find their commands, in any order and however the stream is cut', async () => {
  const cases = fc.tuple(fc.array(fc.string({ unit: 'grapheme' }), { minLength: 1 }), fc.integer({ min: 1, max: 40 }));
  for (const [texts, size] of await fc.sample(cases, { seed: 2026, numRuns: 100 })) {
    const socket = silentSocket();
    const connection = new Connection(socket);
    const replies = texts.map(async () => (await connection.send('ThreadReference.Name')).string());
    const stream = Buffer.concat([HANDSHAKE, ...texts.map((text, at) => reply(at + 1, string(text))).reverse()]);
    for (let at = 0; at < stream.length; at += size) socket.push(stream.subarray(at, at + size));
    expect(await Promise.all(replies)).toEqual(texts);
  }
});

test.each([
  [reply(1, Buffer.alloc(0), 20), 'INVALID_OBJECT'],
  [Buffer.alloc(11, 0x7f), 'VM_DEAD'],
])('an error or an absurd length fails the command', async (packet, reason) => {
  const socket = silentSocket();
  const sent = new Connection(socket).send('ThreadReference.Name');
  socket.push(Buffer.concat([HANDSHAKE, packet]));
  await expect(sent).rejects.toMatchObject({ reason });
});

test('whatever follows the handshake, no command waits once the stream has ended', async () => {
  const packet = fc.tuple(fc.nat(4), fc.uint8Array(), fc.nat(1)).map(([id, body, error]) => reply(id, body, error));
  await forAll(fc.array(fc.oneof(packet, fc.uint8Array())), async (chunks) => {
    const socket = silentSocket();
    const connection = new Connection(socket);
    const outcomes = [1, 2, 3].map(() => connection.send('ThreadReference.Name').catch((error) => error));
    for (const chunk of [HANDSHAKE, ...chunks, null]) socket.push(chunk);
    socket.on('end', () => socket.destroy());
    for (const outcome of await Promise.all(outcomes))
      expect(outcome).toBeOneOf([expect.any(Reader), expect.any(JdwpError)]);
  });
});

test('any events are read, or refused with no rejection left unhandled', async () => {
  const socket = silentSocket();
  const attached = Vm.over(socket);
  socket.push(HANDSHAKE);
  await setImmediate();
  socket.push(reply(1, Buffer.concat(Array(5).fill(int(8)))));
  const vm = await attached;
  // So that each question about a class fails at once.
  vm.connection.close();
  const event = fc
    .tuple(fc.constantFrom(...Object.values(EVENT_KINDS), 0), fc.uint8Array({ maxLength: 80, size: 'max' }))
    .map(([kind, rest]) => Buffer.concat([byte(kind), rest]));
  await forAll(fc.array(event, { maxLength: 3 }), (events) =>
    readEventSet(vm, new Reader(Buffer.concat([byte(1), list(events)]))).then(
      (set) => expect(set.events).toHaveLength(events.length),
      (error) => expect(error).toBeOneOf([expect.any(MalformedPacket), expect.any(JdwpError)]),
    ),
  );
});

test('signatures read as Java writes them', () => {
  expect(parameterSignatures('(I[[JLa/B$C;Z)V').map(typeName)).toEqual(['int', 'long[][]', 'a.B$C', 'boolean']);
});
