import fs from 'node:fs';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import type { Guard, GuardExplanation, Permission } from '../api.js';
import { plain, unquote } from './text.js';

export interface Flags {
  hidden?: boolean;
  stdin?: boolean;
  null?: boolean;
}

/** Makes a name or a rule safe to print. */
type Quote = (text: string) => string;

interface Report {
  /** What `--json` prints. */
  data: unknown;
  records(quote: Quote): string[];
  hasFindings?: boolean;
}

interface Command {
  flag?: 'hidden' | 'stdin';
  maxOperands: number;
  run(guard: Guard, operands: string[], flags: Flags): Report | Promise<Report>;
}

function because({ rule, reason, links, ignored, listed }: GuardExplanation, quote: Quote): string[] {
  const cause = rule ? `${quote(rule.file)}:${rule.line}: ${quote(rule.pattern)}` : quote(reason ?? '');
  const notes = links.map(({ path, target }) => `(${quote(path)} -> ${quote(target)})`);
  if (!ignored && !listed) notes.push('(left out of listings)');
  const text = [cause, ...notes].filter(Boolean).join(' ');
  return text ? [text] : [];
}

function ls(guard: Guard, [directory = '.']: string[], { hidden }: Flags): Report {
  if (hidden) {
    const entries = guard.walkHidden(directory);
    return {
      data: entries.map(({ path, explanation }) => ({ path, ...explanation })),
      records: (quote) =>
        entries.map(({ path, explanation }) => [quote(path), ...because(explanation, quote)].join('\t')),
    };
  }
  const files = guard.walk(directory).filter((path) => !path.endsWith('/'));
  return { data: files, records: (quote) => files.map(quote) };
}

async function check(guard: Guard, operands: string[], flags: Flags): Promise<Report> {
  if (!flags.stdin && operands.length === 0) throw new Error('check needs a path, or --stdin');
  const input = flags.stdin ? await readText(process.stdin) : '';
  const piped = (flags.null ? input.split('\0') : input.split(/\r?\n/).map(unquote)).filter(Boolean);
  const results = [...operands, ...piped].map((path) => ({ path, ...guard.explain(path) }));
  return {
    data: results.map((result) => ({ allowed: !result.ignored, ...result })),
    records: (quote) =>
      results.map((result) =>
        [result.ignored ? 'refused' : 'allowed', quote(result.path), ...because(result, quote)].join('\t'),
      ),
    hasFindings: results.some(({ ignored }) => ignored),
  };
}

function lint(guard: Guard): Report {
  const diagnostics = guard.diagnostics();
  // A misspelled file would otherwise pass for a clean one.
  if (!fs.existsSync(join(guard.root, '.agentsignore')))
    console.error(`agentsignore: there is no .agentsignore in or above ${plain(guard.root)}`);
  const fixOf = (fix: string | undefined, quote: Quote): string => {
    if (fix === undefined) return '';
    return `\n  fix: ${fix === '' ? 'delete the line' : fix.split('\n').map(quote).join('\n       ')}`;
  };
  return {
    data: diagnostics,
    records: (quote) =>
      diagnostics.map(
        ({ file, line, message, fix }) => `${quote(file)}:${line}: ${quote(message)}${fixOf(fix, quote)}`,
      ),
    hasFindings: diagnostics.length > 0,
  };
}

function permissions(guard: Guard): Report {
  const rules = guard.permissions();
  const describe = ({ rule, exact, except }: Permission, quote: Quote): string => {
    const holes = except.length > 0 ? `; except ${except.map(quote).join(', ')}` : '';
    return `\n  ${quote(rule)}${exact ? '' : ` (not exact${holes})`}`;
  };
  const records = (quote: Quote): string[] => {
    const groups = new Map<string, string>();
    for (const rule of rules) {
      const heading = rule.source
        ? `${quote(rule.source.file)}:${rule.source.line}`
        : 'the ignore files themselves';
      groups.set(heading, (groups.get(heading) ?? heading) + describe(rule, quote));
    }
    return [...groups.values()];
  };
  return { data: rules, records };
}

export const COMMANDS: Readonly<Record<string, Command>> = {
  ls: { flag: 'hidden', maxOperands: 1, run: ls },
  check: { flag: 'stdin', maxOperands: Infinity, run: check },
  lint: { maxOperands: 0, run: lint },
  permissions: { maxOperands: 0, run: permissions },
};
