import { isIPv6, type LookupFunction } from 'node:net';
import { EnvHttpProxyAgent, Pool, type Dispatcher } from 'undici';

/**
 * Connects only to addresses that `lookup` gives. A proxy is asked for a tunnel to the address and never to the name,
 * which it might resolve to a private one. `proxy` takes the place of `HTTP_PROXY` and `HTTPS_PROXY`.
 */
export function guardedAgent(lookup: LookupFunction, proxy?: string): Dispatcher {
  const { env } = process;
  return new EnvHttpProxyAgent({
    connect: { lookup },
    httpProxy: ifHttp(proxy || env.http_proxy || env.HTTP_PROXY),
    httpsProxy: ifHttp(proxy || env.https_proxy || env.HTTPS_PROXY),
    clientFactory(origin, options) {
      const pool = new Pool(origin, options);
      const connect = async (request: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> => {
        const path = await withAddress(request.path, lookup);
        return Pool.prototype.connect.bind(pool)({
          ...request,
          path,
          headers: { ...request.headers, host: path },
        });
      };
      return Object.assign(pool, { connect });
    },
  });
}

/** A SOCKS proxy would be given the name. */
const ifHttp = (proxy = ''): string => (/^https?:\/\//i.test(proxy) && URL.canParse(proxy) ? proxy : '');

/** From `name:port` to `address:port`. */
function withAddress(target: string, lookup: LookupFunction): Promise<string> {
  const colon = target.lastIndexOf(':');
  return new Promise((resolve, reject) =>
    lookup(target.slice(0, colon).replace(/^\[|\]$/g, ''), {}, (error, address) =>
      error
        ? reject(error)
        : resolve((isIPv6(`${address}`) ? `[${address}]` : address) + target.slice(colon)),
    ),
  );
}
