// What the hooks know of an agent: a table of its tools, and how it spells its events and wants its answers.
import type { Project } from './project.js';

export type Input = Record<string, unknown>;

export interface Call {
  tool: string;
  input: Input;
  /** What the call's relative paths start from. */
  cwd: string;
}

/** Whether a listing may show each path, which is absolute or relative to the call's `cwd`. */
export type Shown = (paths: readonly string[]) => boolean[];

/** A built-in tool. Each string is the name of an argument, which holds a path or a list of them. */
export interface Tool {
  reads?: string;
  /** A file or a directory that is listed or searched. */
  searches?: string;
  /** The result of a tool that writes holds only what the model gave it, so it is not redacted. */
  writes?: string;
  /** An argument in the format that starts with `*** Begin Patch`. */
  patch?: string;
  /** A shell command. */
  command?: string;
  /** The directory that the command runs in. */
  directory?: string;
  /** Takes the hidden paths out of a listing or a search, and corrects its counts. */
  filter?(result: never, shown: Shown, call: Call): unknown;
}

export interface Toolbox {
  /** Any other tool is judged by the names of its arguments. */
  tools: Readonly<Record<string, Tool>>;
  /** The other paths that the agent may take an argument to mean. */
  readings?(path: string): string[];
}

/** What a hook is sent. The four agents agree on these names. */
export interface HookEvent {
  hook_event_name: string;
  cwd?: string;
  tool_name?: string;
  tool_input?: unknown;
  tool_response?: unknown;
}

/** What the hook prints as JSON. Undefined leaves everything to the agent and its user. */
export type Answer = Record<string, unknown> | undefined;

export interface Agent {
  answer(event: HookEvent, project: Project): Promise<Answer>;
  /** The answer when `answer` threw. Without one the hook exits 2, which blocks. */
  failure?(event: HookEvent, message: string): Answer;
}

export function callOf(event: HookEvent, project: Project): Call {
  if (typeof event.tool_name !== 'string') throw new Error('the event names no tool');
  return {
    tool: event.tool_name,
    input: Object(event.tool_input) as Input,
    cwd: event.cwd || project.options.cwd,
  };
}

export const toolOf = ({ tools }: Toolbox, call: Call): Tool | undefined =>
  Object.hasOwn(tools, call.tool) ? tools[call.tool] : undefined;

export const unknownEvent = (event: HookEvent): Error =>
  new Error(`there is no hook for the event ${JSON.stringify(event.hook_event_name)}`);
