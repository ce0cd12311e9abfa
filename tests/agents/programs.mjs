// How each real agent is pointed at the scripted model, and at an MCP server, in a new home.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { cache } from '../../scripts/lib/shell.mjs';
import { chatCompletions, generateContent, messages, responses } from './protocols.mjs';

/** The versions that docs/agents.md names. */
export const VERSIONS = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.4',
  '@google/gemini-cli': '0.72.0',
  'opencode-ai': '1.19.5',
};
export const SDK_VERSIONS = { '@anthropic-ai/claude-agent-sdk': '0.3.358' };
export const AGENTS_DIRECTORY = path.join(cache, 'agents');
/** Installed on its own, without the second copy of Claude Code that it would bring. */
export const SDK_DIRECTORY = path.join(cache, 'agents-sdk');

const installed = (file) => path.join(AGENTS_DIRECTORY, 'node_modules', file);
const mcpArgs = (project) => [fileURLToPath(new URL('mcp-server.mjs', import.meta.url)), project];
const mcpServers = (project) => ({ files: { command: process.execPath, args: mcpArgs(project) } });

const CLAUDE = installed(`@anthropic-ai/claude-code-linux-${process.arch}/claude`);
const CLAUDE_TOOLS = 'Read,Edit,Write,NotebookEdit,Grep,Glob,Bash,Monitor,Agent,mcp__files';
const claudeEnv = (url) => ({
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: 'none',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
});

/** Each `launch` gives the command line, its environment, and the files that its home needs. */
export const PROGRAMS = {
  claude: {
    protocol: messages,
    launch: ({ url, project, prompt }) => ({
      command: [
        CLAUDE,
        ['-p', prompt, '--permission-mode', 'acceptEdits'],
        ['--mcp-config', JSON.stringify({ mcpServers: mcpServers(project) })],
        ['--allowedTools', CLAUDE_TOOLS],
      ].flat(),
      env: claudeEnv(url),
      files: {},
    }),
  },
  sdk: {
    protocol: messages,
    launch: ({ url, project, prompt }) => ({
      command: [
        [process.execPath, fileURLToPath(new URL('sdk-program.mjs', import.meta.url))],
        path.join(SDK_DIRECTORY, 'node_modules/@anthropic-ai/claude-agent-sdk/sdk.mjs'),
        prompt,
        JSON.stringify({
          pathToClaudeCodeExecutable: CLAUDE,
          allowedTools: CLAUDE_TOOLS.split(','),
          permissionMode: 'acceptEdits',
          mcpServers: mcpServers(project),
        }),
      ].flat(),
      env: claudeEnv(url),
      files: {},
    }),
  },
  codex: {
    protocol: responses,
    launch: ({ url, project, prompt, model = 'gpt-5.5' }) => ({
      command: [
        [process.execPath, installed('@openai/codex/bin/codex.js'), 'exec'],
        ['--dangerously-bypass-hook-trust', '-s', 'workspace-write', prompt],
      ].flat(),
      env: {},
      files: {
        '.codex/config.toml': `model = "${model}"
model_provider = "scripted"
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
[projects.${JSON.stringify(project)}]
trust_level = "trusted"
[mcp_servers.files]
command = ${JSON.stringify(process.execPath)}
args = ${JSON.stringify(mcpArgs(project))}
required = true
default_tools_approval_mode = "approve"
`,
      },
    }),
  },
  gemini: {
    protocol: generateContent,
    launch: ({ url, project, prompt }) => ({
      command: [
        [process.execPath, installed('@google/gemini-cli/bundle/gemini.js')],
        ['-m', 'gemini-2.5-flash', '--yolo', '-p', prompt],
      ].flat(),
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'none', GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      files: {
        '.gemini/settings.json': JSON.stringify({
          security: { auth: { selectedType: 'gemini-api-key' } },
          privacy: { usageStatisticsEnabled: false },
          model: { disableLoopDetection: true },
          mcpServers: mcpServers(project),
        }),
      },
    }),
  },
  opencode: {
    protocol: chatCompletions,
    launch: ({ url, project, prompt, model = 'model' }) => ({
      command: [installed(`opencode-linux-${process.arch}/bin/opencode`), 'run', prompt],
      // It tries to install packages as it starts, and would wait a minute for the network.
      env: { OPENCODE_DISABLE_MODELS_FETCH: '1', npm_config_offline: 'true', npm_config_fetch_retries: '0' },
      files: {
        '.config/opencode/opencode.json': JSON.stringify({
          model: `scripted/${model}`,
          permission: 'allow',
          provider: {
            scripted: {
              npm: '@ai-sdk/openai-compatible',
              options: { baseURL: `${url}/v1`, apiKey: 'none' },
              models: { [model]: {} },
            },
          },
          mcp: { files: { type: 'local', command: [process.execPath, ...mcpArgs(project)] } },
        }),
      },
    }),
  },
};
