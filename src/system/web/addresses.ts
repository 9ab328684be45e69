import type { LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { MaieuticError } from '../../core/errors.js';

export type Resolve = (host: string) => Promise<LookupAddress[]>;

/** Whether an IP address is one on the open internet: not loopback, private, link-local, reserved or a tunnel to those. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export function privateAddress(host: string): MaieuticError {
  return new MaieuticError(
    'private-address',
    `${host} is a private address, and is not among the allowed hosts.`,
  );
}

/** Checks the very addresses that the socket will use, so a name cannot answer differently a second time. */
export function publicLookup(resolve: Resolve): LookupFunction {
  return (host, { all }, done) => {
    resolve(host)
      .then((found) => {
        if (!found.every(({ address }) => isPublicAddress(address))) throw privateAddress(host);
        return found;
      })
      .then(
        (found) => (all ? done(null, found) : done(null, found[0]?.address ?? '', found[0]?.family)),
        (error: NodeJS.ErrnoException) => done(error, []),
      );
  };
}
