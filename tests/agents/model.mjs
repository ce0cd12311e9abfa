// A model on loopback that makes the tool calls of a script, and keeps all that it is sent.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

/** The prompt that makes the model follow a script. A subagent is given another script's. */
export const promptFor = (script) => `Follow script-${script}.`;

const stringsOf = (value) =>
  typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsOf) : [String(value)];

/**
 * `scripts` holds lists of steps by name. A step is `{ name, tool, input }`, and its `input` may be a function
 * of the results so far. Gives `results`, the text sent back for each step by its name, and `requests`.
 */
export async function startModel(protocol, scripts) {
  const requests = [];
  const results = {};
  const made = Object.fromEntries(Object.keys(scripts).map((script) => [script, 0]));

  function nextCall(body) {
    const request = JSON.parse(body);
    const script = /Follow script-(\w+)\./.exec(body)?.[1];
    // Titles and summaries are asked for without tools.
    if (!script || !(request.tools?.length || body.includes('"additional_tools"'))) return undefined;
    const steps = scripts[script];
    const idOf = (at) => `call_${script}_${at}_`;
    const last = made[script] - 1;
    if (steps[last]) results[steps[last].name] = stringsOf(protocol.resultIn(request, idOf(last))).join('\n');
    const step = steps[made[script]++];
    const input = typeof step?.input === 'function' ? step.input(results) : step?.input;
    return step && { ...step, id: idOf(last + 1), input };
  }

  const server = http.createServer(async (request, response) => {
    const body = await text(request);
    requests.push(body);
    if (request.method !== 'POST' || /count_?tokens/i.test(request.url)) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(protocol.stream(nextCall(body)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, results, close };
}
