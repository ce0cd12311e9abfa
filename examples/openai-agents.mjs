// The guarded tools and a guarded patch editor for `@openai/agents`: new Agent({ name, tools: await guardedTools() }).
import path from 'node:path';
import { applyDiff, applyPatchTool, tool } from '@openai/agents';
import { createTools } from 'agentsignore';
import { guardFs, nodeHost } from 'agentsignore/node';

const partOf = (part) =>
  part.type === 'image' ? { type: 'image', image: `data:${part.mimeType};base64,${part.data}` } : part;

/** The SDK gives the model the message of what an editor throws, which for a hidden path is the refusal's. */
export function guardedEditor(options) {
  const fs = guardFs({ roots: ['.'], ...options }).promises;
  async function create(file, text) {
    const write = () => fs.writeFile(file, text, { flag: 'wx' });
    // The file is tried first, so that a refused one leaves no new directory.
    await write().catch(async (error) => {
      if (error.code !== 'ENOENT') throw error;
      await fs.mkdir(path.dirname(file), { recursive: true });
      await write();
    });
  }
  return {
    createFile: ({ path: file, diff }) => create(file, applyDiff('', diff, 'create')),
    deleteFile: ({ path: file }) => fs.unlink(file),
    async updateFile({ path: file, diff, moveTo }) {
      // Bytes that are not UTF-8 would be lost on the way back, so they make this throw.
      const old = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(await fs.readFile(file));
      const text = applyDiff(old, diff);
      if (!moveTo || path.normalize(moveTo) === path.normalize(file)) return fs.writeFile(file, text);
      await create(moveTo, text);
      await fs.chmod(moveTo, (await fs.stat(file)).mode);
      return fs.unlink(file);
    },
  };
}

/** `options` are those of a guard, such as `cwd`. */
export async function guardedTools(options) {
  const toolset = await createTools(nodeHost(), options);
  const tools = toolset.definitions.map(({ name, description, inputSchema }) =>
    tool({
      name,
      description,
      parameters: inputSchema,
      async execute(args, _context, details) {
        const { content } = await toolset.call(name, args, details?.signal);
        return content.length > 1 ? content.map(partOf) : content[0].text;
      },
    }),
  );
  return [...tools, applyPatchTool({ editor: guardedEditor(options) })];
}
