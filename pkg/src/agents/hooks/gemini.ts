// Gemini CLI.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { replacementOf, textsOf } from './after.js';
import { refusalOf } from './before.js';
import { groupsOf, keepShown, unknownShape } from './listing.js';
import { from } from './paths.js';
import {
  type Agent,
  type Answer,
  type Call,
  type HookEvent,
  type Shown,
  type Toolbox,
  callOf,
  unknownEvent,
} from './tool.js';

const recounted = (heading: string, count: number): string =>
  heading
    .replace(/^Found \d+/, `Found ${count}`)
    .replace(/^(Found \d+ match)(es)?/, count === 1 ? '$1' : '$1es');

function filterDirectory(text: string, shown: Shown): string {
  const [heading = '', ...lines] = text.split('\n');
  const directory = /^Directory listing for (.*):$/.exec(heading)?.[1];
  if (directory === undefined && lines.length > 0) throw unknownShape('list_directory');
  const pathOf = (line: string): string | undefined => {
    const [, folder, file] = /^\[DIR\] (.*)$|^(.*) \(\d+ bytes\)$/.exec(line) ?? [];
    return (folder && `${directory}/${folder}/`) ?? (file && `${directory}/${file}`);
  };
  const kept = keepShown(lines, pathOf, shown);
  return [heading, ...kept].join('\n').replace(/\n\n\(\d+ ignored\)/, '');
}

function filterGlob(text: string, shown: Shown, { input }: Call): string {
  const [heading = '', ...lines] = text.split('\n');
  const kept = keepShown(lines, (line) => (path.isAbsolute(line) ? line : undefined), shown);
  if (kept.length === 0) return `No files found matching pattern "${String(input.pattern)}"`;
  const count = kept.filter((line) => path.isAbsolute(line)).length;
  return [recounted(heading, count).replace(/ \(\d+ additional files were ignored\)/, ''), ...kept].join(
    '\n',
  );
}

function filterSearch(text: string, shown: Shown, { input, cwd }: Call): string {
  const [heading = '', ...lines] = text.split('\n');
  if (lines.length === 0) return text;
  // When several directories are searched, each path starts with the name of one.
  const base = /" across \d+ workspace directories/.test(heading) ? '..' : '.';
  const searched = path.resolve(cwd, typeof input.dir_path === 'string' ? input.dir_path || base : base);
  // The one file that was named has been checked.
  if (!fs.statSync(searched).isDirectory()) return text;
  // In Gemini CLI's own words, so that a search whose hits are all hidden looks like one that has none.
  const nothing = heading
    .replace(/^Found \d+ (files with )?match(es)?/, 'No matches found')
    .replace(/( \(results limited [^)]*\))?:$/, '.');
  if (input.names_only) {
    const names = keepShown(lines, (name) => from(searched, name), shown);
    return names.length === 0 ? nothing : [recounted(heading, names.length), ...names].join('\n');
  }
  const [rule, ...files] = groupsOf(lines, (line) => line.startsWith('File: '));
  if (rule?.join() !== '---') throw unknownShape('grep_search');
  const kept = keepShown(files, ([first = '']) => from(searched, first.slice('File: '.length)), shown).flat();
  const count = kept.filter((line) => /^L\d+:/.test(line)).length;
  return kept.length === 0 ? nothing : [recounted(heading, count), '---', ...kept].join('\n');
}

function filterFiles(text: string, shown: Shown): string {
  const pathOf = (line = ''): string | undefined => /^--- (.*) ---$/.exec(line)?.[1];
  const files = groupsOf(text.split('\n'), (line) => path.isAbsolute(pathOf(line) ?? ''));
  return keepShown(files, ([first]) => pathOf(first), shown)
    .flat()
    .join('\n');
}

/** Gemini CLI drops a leading `@` and any NUL, and decodes URLs and `%20`. */
function readings(written: string): string[] {
  const plain = written.replaceAll('\0', '').replace(/^@[/\\]*/, '');
  try {
    return [plain, decodeURIComponent(plain.startsWith('file://') ? fileURLToPath(plain) : plain)];
  } catch {
    return [plain];
  }
}

const toolbox: Toolbox = {
  tools: {
    read_file: { reads: 'file_path' },
    write_file: { writes: 'file_path' },
    replace: { writes: 'file_path' },
    list_directory: { searches: 'dir_path', filter: filterDirectory },
    glob: { searches: 'dir_path', filter: filterGlob },
    grep_search: { searches: 'dir_path', filter: filterSearch },
    search_file_content: { searches: 'dir_path', filter: filterSearch },
    read_many_files: { reads: 'include', filter: filterFiles },
    run_shell_command: { command: 'command', directory: 'dir_path' },
  },
  readings,
};

const deny = (reason: string): Answer => ({ decision: 'deny', reason });

/** `replace` looks through the project for a file that ends in a path which is not there. */
function guessesItsFile({ tool, input: { file_path: file, old_string: old }, cwd }: Call): boolean {
  if (tool !== 'replace' || typeof file !== 'string' || old === '' || path.isAbsolute(file)) return false;
  return !fs.existsSync(path.join(cwd, file));
}

interface GeminiEvent extends HookEvent {
  session_id?: string;
  transcript_path?: string;
  /** Set on the call that a hook asked for. */
  original_request_name?: string;
  tool_response?: { llmContent?: unknown; error?: unknown };
}

const OWN_RESULT = /[/\\]agentsignore-\d+-\d+\.txt$/;

/**
 * A denial reaches the model as an error. So the text is left where Gemini CLI keeps a session's long outputs, and
 * it is asked to read that in the place of the result. Its reader would cut a long text, which is denied instead.
 */
function replaceWith(text: string, event: GeminiEvent): Answer {
  const lines = text.split('\n');
  const isLong = lines.length > 2000 || lines.some((line) => line.length > 2000);
  const temporary = /^(.*[/\\]tmp[/\\][^/\\]+)[/\\]chats[/\\]/.exec(event.transcript_path ?? '')?.[1];
  if (!temporary || isLong || event.tool_response?.error) return deny(text);
  const directory = path.join(temporary, 'tool-outputs', `session-${path.basename(event.session_id ?? '')}`);
  const file = path.join(directory, `agentsignore-${Date.now()}-${process.pid}.txt`);
  fs.mkdirSync(directory, { recursive: true });
  fs.writeFileSync(file, text);
  const tailToolCallRequest = { name: 'read_file', args: { file_path: file } };
  return { hookSpecificOutput: { hookEventName: 'AfterTool', tailToolCallRequest } };
}

export const gemini: Agent = {
  async answer(event: GeminiEvent, project) {
    const call = callOf(event, project);
    if (event.hook_event_name === 'BeforeTool') {
      const refusal = await refusalOf(call, toolbox, project);
      if (refusal !== undefined) return deny(refusal);
      return guessesItsFile(call) ? deny('File not found. Give its whole path.') : undefined;
    }
    if (event.hook_event_name !== 'AfterTool') throw unknownEvent(event);
    if (event.original_request_name && OWN_RESULT.test(String(call.input.file_path))) return undefined;
    const text = textsOf(event.tool_response?.llmContent).join('\n');
    // An error is no listing, and is only redacted.
    const result = await replacementOf(
      text,
      call,
      event.tool_response?.error ? { tools: {} } : toolbox,
      project.guard,
    );
    return result === undefined ? undefined : replaceWith(result as string, event);
  },
};
