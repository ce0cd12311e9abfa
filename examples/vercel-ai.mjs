// The guarded tools for Vercel's `ai`: generateText({ model, prompt, tools: await guardedTools() }).
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';
import { jsonSchema, tool } from 'ai';

const partOf = (part) =>
  part.type === 'image' ? { type: 'image-data', data: part.data, mediaType: part.mimeType } : part;

/** `options` are those of `createTools`, such as `cwd` and `readOnly`. */
export async function guardedTools(options) {
  const toolset = await createTools(nodeHost(), options);
  const tools = toolset.definitions.map(({ name, description, inputSchema }) => [
    name,
    tool({
      description,
      inputSchema: jsonSchema(inputSchema),
      execute: (args, { abortSignal }) => toolset.call(name, args, abortSignal),
      toModelOutput: ({ output: { content, isError } }) =>
        content.length > 1
          ? { type: 'content', value: content.map(partOf) }
          : { type: isError ? 'error-text' : 'text', value: content[0].text },
    }),
  ]);
  return Object.fromEntries(tools);
}
