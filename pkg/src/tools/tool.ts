// What a tool is.
import type { Host, ToolName, ToolResult } from '../api.js';
import type { Workspace } from './disk/workspace.js';
import type { Fields } from './schema.js';

export interface Tool<Args = never> {
  name: ToolName;
  title: string;
  description: string;
  parameters: Fields;
  /** Set on a tool that changes the disk. */
  change?: { needs: keyof Host; isDestructive: boolean; isIdempotent: boolean };
  /** Gives the result's text or its whole content. `maxBytes` is for the body: notes have room of their own. */
  run(workspace: Workspace, args: Args, maxBytes: number): Promise<string | ToolResult['content']>;
}
