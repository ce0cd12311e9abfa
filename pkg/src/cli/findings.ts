// An audit's findings as lines for a terminal.
import type { Finding, Fix } from '../api.js';
import { escapeControls } from '../quoting.js';
import type { Quote } from './report.js';

/** A command is shown so that it can be pasted into a shell, where a name must stay one word. */
const shellWord = (word: string): string =>
  /^[\w./:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

const fixLine = (fix: Fix): string =>
  `\n  fix: ${escapeControls(fix.kind === 'run' ? `${fix.text}: ${fix.command.map(shellWord).join(' ')}` : fix.text)}`;

export const findingRecord = ({ path, message, fix }: Finding, quote: Quote): string =>
  `${quote(path)}: ${escapeControls(message)}${fix ? fixLine(fix) : ''}`;
