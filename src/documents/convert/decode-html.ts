import sniffEncoding from 'html-encoding-sniffer';
import iconv from 'iconv-lite';

/** In the encoding that its byte order mark, its Content-Type header or its own `<meta>` declares; else UTF-8. */
export function decodeHtml(bytes: Uint8Array, contentType?: string | null): string {
  const transportLayerEncodingLabel = /;\s*charset="?([^";\s]+)/i.exec(contentType ?? '')?.[1];
  return iconv.decode(bytes, sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: 'UTF-8' }));
}
