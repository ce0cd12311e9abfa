// opencode. Its plugin, which install/opencode-plugin.ts writes, passes the events on in the other agents' form.
import path from 'node:path';
import { replacementOf, shownBy } from './after.js';
import { refusalOf } from './before.js';
import { groupsOf, keepShown, unknownShape } from './listing.js';
import { type Agent, type Shown, type Toolbox, callOf, unknownEvent } from './tool.js';

const NOTHING = 'No files found';

const absolute = (line: string): string | undefined => (path.isAbsolute(line) ? line : undefined);

/** `read` lists a directory. */
function filterDirectory(text: string, shown: Shown): string {
  const [, head, directory, entries] =
    /^(<path>(.*)<\/path>\n<type>directory<\/type>\n<entries>\n)([^]*)\n\n\(.*\)\n<\/entries>/.exec(text) ??
    [];
  if (head === undefined || entries === undefined) return text;
  const names = entries.split('\n').filter(Boolean);
  const kept = keepShown(names, (name) => `${directory}/${name}`, shown);
  const ending = text
    .slice(head.length + entries.length)
    .replace(/\(\d+ entries/, `(${kept.length} entries`)
    .replace(/\(Showing \d+ of \d+/, `(Showing ${kept.length}`);
  return head + kept.join('\n') + ending;
}

const filterPaths = (text: string, shown: Shown): string =>
  keepShown(text.split('\n'), absolute, shown).join('\n') || NOTHING;

function filterSearch(text: string, shown: Shown): string {
  if (text === NOTHING) return text;
  const [body = '', note = ''] = text.split(/(?=\n\n\(Results truncated)/);
  const [summary, ...files] = groupsOf(body.split('\n'), path.isAbsolute);
  if (!/^Found \d+ matches[^\n]*$/.test(summary?.join('\n') ?? '')) throw unknownShape('grep');
  const kept = keepShown(files, ([heading = '']) => heading.slice(0, -1), shown);
  if (kept.length === files.length) return text;
  const count = kept.flat().filter((line) => line.startsWith('  Line ')).length;
  const heading = summary?.[0]?.replace(/\d+/, String(count));
  return (count === 0 ? NOTHING : [heading, ...kept.flat()].join('\n').trimEnd()) + note;
}

const toolbox: Toolbox = {
  tools: {
    read: { searches: 'filePath', filter: filterDirectory },
    lsp: { reads: 'filePath' },
    write: { writes: 'filePath' },
    edit: { writes: 'filePath' },
    multiedit: { writes: 'filePath' },
    apply_patch: { patch: 'patchText' },
    patch: { patch: 'patchText' },
    glob: { searches: 'path', filter: filterPaths },
    grep: { searches: 'path', filter: filterSearch },
    bash: { command: 'command', directory: 'workdir' },
  },
};

/** The error for a file that is not there suggests others. */
const withoutSuggestions = (error: string, shown: Shown): string =>
  error.startsWith('File not found')
    ? filterPaths(error, shown).replace(/\n\nDid you mean one of these\?$/, '')
    : error;

export const opencode: Agent = {
  async answer(event, project) {
    const { guard } = project;
    const call = callOf(event, project);
    switch (event.hook_event_name) {
      case 'before': {
        const refusal = await refusalOf(call, toolbox, project);
        return refusal === undefined ? undefined : { refusal };
      }
      case 'after': {
        const result = await replacementOf(event.tool_response, call, toolbox, guard);
        return result === undefined ? undefined : { result };
      }
      case 'error': {
        const error = withoutSuggestions(String(event.tool_response), shownBy(guard, call.cwd));
        return { result: (await replacementOf(error, call, { tools: {} }, guard)) ?? error };
      }
      default:
        throw unknownEvent(event);
    }
  },
};
