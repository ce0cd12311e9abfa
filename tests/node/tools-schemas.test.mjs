// The definitions, as each provider's own SDK takes them.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import { GoogleGenAI } from '@google/genai';
import { tool } from '@openai/agents';
import { toStrictJsonSchema } from 'openai/lib/transform';
import { workbench } from '../support/tools.mjs';

/** Each object of a schema with each of its properties, at any depth. */
function fieldsOf(schema) {
  const own = Object.entries(schema.properties ?? {}).map(([name, field]) => ({ schema, name, field }));
  const inner = [...own.map(({ field }) => field), schema.items ?? [], schema.anyOf ?? []].flat();
  return [...own, ...inner.flatMap(fieldsOf)];
}

test("OpenAI's SDKs make each schema strict, and the tools take the nulls that a strict model sends", async (t) => {
  const { tools, ok } = await workbench(t, { files: { a: 'one\n' } });
  const given = {
    list_directory: { path: '.' },
    directory_tree: { path: '.' },
    find_files: { path: '.', pattern: 'a' },
    search_files_content: { path: '.', query: 'one' },
    read_file: { path: 'a' },
  };
  for (const { name, description, inputSchema } of tools.definitions) {
    const forAgents = tool({ name, description, parameters: inputSchema, strict: true, execute() {} });
    for (const strict of [toStrictJsonSchema(inputSchema), forAgents.parameters]) {
      assert.ok(fieldsOf(strict).every((entry) => entry.schema.required.includes(entry.name)));
      if (!given[name]) continue;
      const nulls = Object.fromEntries(strict.required.map((key) => [key, null]));
      assert.equal(await ok(name, { ...nulls, ...given[name] }), await ok(name, given[name]));
    }
  }
  await ok('edit_file', { path: 'a', edits: [{ oldText: 'one', newText: 'two', replaceAll: null }] });
});

test("Anthropic's SDK finds nothing to take out, and the set is within the limits of one strict request", async (t) => {
  const { definitions } = (await workbench(t)).tools;
  for (const { inputSchema } of definitions) assert.deepEqual(transformJSONSchema(inputSchema), inputSchema);
  const fields = definitions.flatMap(({ inputSchema }) => fieldsOf(inputSchema));
  assert.ok(definitions.length <= 20);
  assert.ok(fields.filter(({ schema, name }) => !schema.required.includes(name)).length <= 24);
  assert.ok(fields.filter(({ field }) => field.anyOf || Array.isArray(field.type)).length <= 16);
});

test("Gemini's SDK turns each schema into its own, and loses no field or description", async (t) => {
  let sent;
  const server = http.createServer(async (request, response) => {
    sent = await json(request);
    response.writeHead(200, { 'content-type': 'application/json', connection: 'close' }).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const { definitions } = (await workbench(t)).tools;
  const httpOptions = { baseUrl: `http://127.0.0.1:${server.address().port}` };
  const functionDeclarations = definitions.map(({ name, inputSchema }) => ({
    name,
    parameters: inputSchema,
  }));
  await new GoogleGenAI({ apiKey: 'none', vertexai: false, httpOptions }).models.generateContent({
    model: 'any',
    contents: 'go',
    config: { tools: [{ functionDeclarations }] },
  });
  for (const [at, { inputSchema }] of definitions.entries()) {
    const fields = fieldsOf(sent.tools[0].functionDeclarations[at].parameters);
    assert.deepEqual(
      fields.map(({ name, field }) => [name, field.description, field.nullable ?? false]),
      fieldsOf(inputSchema).map(({ schema, name, field }) => [
        name,
        field.description,
        !schema.required.includes(name),
      ]),
    );
    for (const { field } of fields) {
      assert.match(field.type, /^(STRING|INTEGER|BOOLEAN|ARRAY)$/);
      assert.equal(field.type === 'ARRAY', 'items' in field);
    }
  }
});
