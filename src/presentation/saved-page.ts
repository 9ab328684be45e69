import { markup, type Markup } from './markup.js';

/** A page that can run no script and fetch nothing. Its title helps to recognise it as one of Maieutic's own. */
export function savedPage(title: string, style: Markup, main: Markup): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Maieutic: ${title}</title>
<style>${style}</style>
</head>
<body><main>${main}</main></body>
</html>
`.source;
}
