import type { ErrorCode } from './common.js';
import type { AsyncGuard, GuardOptions, Operation } from './guard.js';

export interface ToolOptions extends GuardOptions {
  /** The directories outside which every tool refuses. `[cwd]` by default. */
  roots?: readonly string[];
  /** Offer only the tools that change nothing. */
  readOnly?: boolean;
}

export type ToolName = Operation | 'move_file';

export type JsonValue = string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue };

export type InputSchema = {
  type: 'object';
  properties: Record<string, { [key: string]: JsonValue }>;
  required: string[];
  additionalProperties: false;
};

/** A tool as MCP describes it. */
export type ToolDefinition = {
  name: ToolName;
  description: string;
  inputSchema: InputSchema;
  annotations: {
    title: string;
    readOnlyHint: boolean;
    destructiveHint: boolean;
    idempotentHint: boolean;
    openWorldHint: boolean;
  };
};

/** An MCP tool result. */
export type ToolResult = {
  content: { type: 'text'; text: string }[];
  isError?: boolean;
  /** Set on an error. */
  structuredContent?: {
    code: ErrorCode | 'invalid-arguments' | 'unknown-tool' | 'cancelled' | 'failed';
    message: string;
  };
};

export interface Toolset {
  definitions: ToolDefinition[];
  /** The guard that the tools go through. It refuses what is outside `roots` too. */
  guard: AsyncGuard;
  /** Never rejects: a refusal, a bad argument or a cancellation is a result with `isError`. */
  call(name: string, args?: unknown, signal?: AbortSignal | { signal?: AbortSignal }): Promise<ToolResult>;
}
