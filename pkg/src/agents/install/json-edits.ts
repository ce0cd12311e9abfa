// Edits a JSON settings file as text, so that its comments, layout and line ends stay.
// Its main file loads the others in a way that a bundler cannot follow.
import * as jsonc from 'jsonc-parser/lib/esm/main.js';

export type Path = jsonc.JSONPath;

const PARSING = { allowTrailingComma: true };

export const isBlank = (text: string): boolean => jsonc.stripComments(text).trim() === '';

export const hasComments = (text: string): boolean => jsonc.stripComments(text) !== text;

/** For text that is otherwise valid. */
export function hasTrailingCommas(text: string): boolean {
  const errors: jsonc.ParseError[] = [];
  jsonc.parse(text, errors);
  return errors.length > 0;
}

export class JsonDocument {
  text: string;
  readonly #unit: string;
  readonly #eol: string;

  /** Throws, with the line, unless the text is an object. Blank text is an empty one. */
  constructor(text: string) {
    this.#eol = text.includes('\r\n') ? '\r\n' : '\n';
    this.#unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    this.text = isBlank(text) ? `${text.trimEnd()}${text.trim() && this.#eol}{}${this.#eol}` : text;
    const errors: jsonc.ParseError[] = [];
    const tree = jsonc.parseTree(this.text, errors, PARSING);
    if (errors[0]) {
      const line = this.text.slice(0, errors[0].offset).split('\n').length;
      const cause = jsonc.printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
      throw new Error(`line ${line} is not valid JSON (${cause.toLowerCase()})`);
    }
    if (tree?.type !== 'object') throw new Error('it must hold a JSON object');
  }

  #node(path: Path): jsonc.Node | undefined {
    let node = jsonc.parseTree(this.text, [], PARSING);
    for (const step of path) {
      // An agent would read the last of two equal keys, and the parser here finds the first.
      if (
        node?.type === 'object' &&
        (node.children ?? []).filter((p) => p.children?.[0]?.value === step).length > 1
      )
        throw new Error(`"${step}" is set twice`);
      node = node && jsonc.findNodeAtLocation(node, [step]);
    }
    return node;
  }

  #splice(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }

  /** The offset of the comma that follows a node, past any comments, if there is one. */
  #commaAfter(node: jsonc.Node): number | undefined {
    const scanner = jsonc.createScanner(this.text, true);
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  }

  #spaceBefore(offset: number): number {
    return this.text.slice(0, offset).trimEnd().length;
  }

  #written(value: unknown, indent: string): string {
    return JSON.stringify(value, null, this.#unit).replaceAll('\n', this.#eol + indent);
  }

  get(path: Path): unknown {
    const node = this.#node(path);
    return node && JSON.parse(JSON.stringify(jsonc.getNodeValue(node)));
  }

  /** A value as the file spells it. */
  source(path: Path): string | undefined {
    const node = this.#node(path);
    return node && this.text.slice(node.offset, node.offset + node.length);
  }

  /** Spells a value that is there otherwise. */
  setSource(path: Path, source: string): void {
    const node = this.#node(path);
    if (node) this.#splice(node.offset, node.offset + node.length, source);
  }

  /**
   * Sets a value, and makes the objects and lists on the way. The index -1 adds to a list. The library's own `modify`
   * would lay out the neighbours anew, and move or drop their comments.
   */
  set(path: Path, value: unknown): void {
    const [parentPath, key] = [path.slice(0, -1), path.at(-1) as string | number];
    const [parent, old] = [this.#node(parentPath), this.#node(path)];
    const type = typeof key === 'number' ? 'array' : 'object';
    if (!parent) return this.set(parentPath, type === 'array' ? [value] : { [key]: value });
    if (parent.type !== type) throw new Error(`"${parentPath.join('.')}" must be an ${type}`);
    if (old)
      return this.#splice(
        old.offset,
        old.offset + old.length,
        this.#written(value, this.#indentAt(old.offset)),
      );

    const outer = this.#indentAt(parent.offset);
    const indent = outer + this.#unit;
    const entry = (type === 'object' ? `${JSON.stringify(key)}: ` : '') + this.#written(value, indent);
    const last = parent.children?.at(-1);
    const hasTrailingComma = last !== undefined && this.#commaAfter(last) !== undefined;
    const close = parent.offset + parent.length - 1;
    const at = this.#spaceBefore(close);
    const ending = (hasTrailingComma ? ',' : '') + (parent.length === 2 ? this.#eol + outer : '');
    this.#splice(at, at, this.#eol + indent + entry + ending);
    if (last && !hasTrailingComma) this.#splice(last.offset + last.length, last.offset + last.length, ',');
  }

  /**
   * Takes a value out, and then each object or list above it that holds nothing else, not even a comment. One for
   * which `emptySource` has a spelling stays, spelled so.
   */
  remove(path: Path, emptySource: (path: Path) => string | undefined): void {
    const value = this.#node(path);
    if (!value) return;
    const node = value.parent?.type === 'property' ? value.parent : value;
    const parent = node.parent as jsonc.Node;
    const previous = parent.children?.[parent.children.indexOf(node) - 1];
    const [start, end] = [this.#spaceBefore(node.offset), node.offset + node.length];
    const comma = this.#commaAfter(node);
    const commaBefore = comma === undefined && previous ? this.#commaAfter(previous) : undefined;
    if (comma !== undefined) this.#splice(comma, comma + 1, '');
    // The line end that closes a comment before the value must stay, unless another follows.
    const closesComment = /\/\/.*$/.test(this.text.slice(this.text.lastIndexOf('\n', start - 1) + 1, start));
    this.#splice(closesComment && !/^\s*?\n/.test(this.text.slice(end)) ? node.offset : start, end, '');
    if (commaBefore !== undefined) this.#splice(commaBefore, commaBefore + 1, '');

    const left = this.#node(path.slice(0, -1)) as jsonc.Node;
    if (this.text.slice(left.offset + 1, left.offset + left.length - 1).trim() !== '') return;
    const source = emptySource(path.slice(0, -1));
    if (source === undefined && path.length > 1) this.remove(path.slice(0, -1), emptySource);
    else this.setSource(path.slice(0, -1), source ?? '{}');
  }
}
