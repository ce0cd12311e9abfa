import type { ErrorCode } from './common.js';
import type { AsyncGuard, GuardOptions, Operation } from './guard.js';

export interface ToolOptions extends GuardOptions {
  /** As for a guard, but `[cwd]` by default. */
  roots?: readonly string[];
  /** Offer only the tools that change nothing. */
  readOnly?: boolean;
  /** The most bytes of UTF-8, and so the most tokens, in the text of one result. 25,000 by default. */
  maxResultBytes?: number;
}

export type ToolName = Operation | 'find_files' | 'move_file' | 'delete_file';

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

export type TextContent = { type: 'text'; text: string };

export type ImageContent = {
  type: 'image';
  /** In base64. */
  data: string;
  mimeType: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
  text?: undefined;
};

/** An MCP tool result. */
export type ToolResult = {
  /** A text, and after it the image if `read_file` was given one. */
  content: [TextContent, ...ImageContent[]];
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
