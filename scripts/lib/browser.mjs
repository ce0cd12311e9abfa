// Real browsers and a static server, for the tests and the benchmark.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { findProgram } from './programs.mjs';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** `chromium` is playwright-core's. The browser can reach nothing but this machine. */
export function launch(chromium) {
  const args = [
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--disable-gpu',
    '--disable-quic',
  ];
  return chromium.launch({ executablePath: findProgram('chromium'), args });
}

/** `puppeteer` is puppeteer-core's, since Playwright drives only its own build. It looks up no names. */
export function launchFirefox(puppeteer) {
  const extraPrefsFirefox = { 'network.dns.disabled': true };
  return puppeteer.launch({ browser: 'firefox', executablePath: findProgram('firefox'), extraPrefsFirefox });
}

/** Serves a directory at `base` on the loopback address. `index` is a page to serve there. Gives `{ url, close }`. */
export async function serve(directory, { base = '/', headers = {}, index } = {}) {
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    if (index && pathname === base)
      return response.writeHead(200, { 'content-type': 'text/html' }).end(index);
    const file = path.join(
      directory,
      pathname.slice(base.length),
      pathname.endsWith('/') ? 'index.html' : '',
    );
    if (!pathname.startsWith(base) || !fs.statSync(file, { throwIfNoEntry: false })?.isFile())
      return response.writeHead(404).end();
    const type = TYPES[path.extname(file)] ?? 'application/octet-stream';
    return response
      .writeHead(200, { 'content-type': `${type}; charset=utf-8`, ...headers })
      .end(fs.readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: `http://127.0.0.1:${server.address().port}${base}`, close };
}
