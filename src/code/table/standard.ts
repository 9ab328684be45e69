// What objects have without the project declaring it.
import { EventEmitter } from 'node:events';
import { IncomingMessage, METHODS, Server, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { Transform } from 'node:stream';
import { wordSet } from '../../language/word-set.js';
import type { Family } from './declaration.js';

const BUILT_IN = [
  Array,
  Error,
  EventEmitter,
  EventTarget,
  Function,
  IncomingMessage,
  Map,
  Promise,
  Server,
  ServerResponse,
  Set,
  Socket,
  String,
  Transform,
  URL,
];

function membersOf(object: unknown): string[] {
  return object ? [...Object.getOwnPropertyNames(object), ...membersOf(Object.getPrototypeOf(object))] : [];
}

const JAVASCRIPT = new Set([
  ...BUILT_IN.flatMap(({ prototype }) => membersOf(prototype)),
  ...METHODS.map((method) => method.toLowerCase()),
  ...wordSet('prototype default stack cause code errno socket'),
]);
const PYTHON = wordSet('args with_traceback add_note mro register');

export function isStandardMember(name: string, family: Family): boolean {
  return family === 'python'
    ? PYTHON.has(name) || /^__[a-z]+__$/.test(name)
    : family === 'javascript' && JAVASCRIPT.has(name);
}

/** Whether a base that the project does not declare adds no members but the standard ones. */
export function isStandardBase(name: string): boolean {
  return /^(?:\w+\.)?(?:object|Generic|Protocol|ABC|(?:Base)?Exception|(?:Value|Type|Key|Runtime|Lookup)?Error|\w*Warning|EventEmitter|EventTarget|Stream|Readable|Writable|Duplex|Transform|PassThrough)$|^metaclass ?= ?(?:abc\.)?ABCMeta$/.test(
    name,
  );
}

export const STANDARD_EVENTS =
  wordSet(`abort aborted close connect connection data drain end error exit finish listening
  message open pause pipe readable ready request response resume timeout unpipe upgrade`);

/** Those of Node.js's sockets, requests and streams, which libraries hand on unread. */
export const STANDARD_OPTIONS =
  wordSet(`agent ca cert checkServerIdentity ciphers encoding family headers highWaterMark host
  hostname keepAlive key localAddress lookup objectMode passphrase path pfx port rejectUnauthorized servername signal timeout`);
