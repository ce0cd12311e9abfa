// Colours for the editor. They are a reading aid: what a line means is for the guard to say.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { tags } from '@lezer/highlight';

export const isRuleLine = (text: string): boolean => /^\s*[^\s#]/.test(text);

export const rulesLanguage = StreamLanguage.define({
  languageData: { commentTokens: { line: '#' } },
  token(stream): string | null {
    if (stream.sol() && stream.match(/^\s*#.*/)) return 'comment';
    if (stream.sol() && stream.eat('!')) return 'inserted';
    if (stream.match(/^\\./)) return null;
    if (stream.match(/^(\*+|\?|\[[^\]]{1,64}\])/)) return 'keyword';
    return stream.next() === '/' ? 'punctuation' : null;
  },
});

export const pathsLanguage = StreamLanguage.define({
  token(stream): string | null {
    if (stream.match(' -> ')) return 'keyword';
    return stream.next() === '/' ? 'punctuation' : null;
  },
});

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: 'syntax-comment' },
    { tag: tags.inserted, class: 'syntax-negation' },
    { tag: tags.keyword, class: 'syntax-wildcard' },
    { tag: tags.punctuation, class: 'syntax-slash' },
  ]),
);
