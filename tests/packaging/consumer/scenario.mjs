// Uses each export, and each thing that the wasm asks of a runtime: UTF-16, accents and the clock.
export async function scenario(
  { compile, createGuard, connectGuard, createTools, AgentsIgnoreError },
  guardShell,
) {
  const files = { '.agentsignore': '*.key\n', 'a.key': 'needle-in-a-key', 'notes.txt': 'hay\nneedle\n' };
  const host = {
    cwd: '/',
    stat: (path) => (path === '/' ? { kind: 'directory' } : files[path.slice(1)] && { kind: 'file' }),
    list: () => Object.keys(files).map((name) => ({ name, kind: 'file' })),
    read: (path) => new TextEncoder().encode(files[path.slice(1)]),
  };
  const tools = await createTools(host);
  const found = await tools.call('search_files_content', { path: '.', query: 'ne+dle', is_regex: true });
  const utf16 = new Uint8Array(Uint16Array.from('\ufeffcaf\u00e9\n', (unit) => unit.charCodeAt(0)).buffer);
  return {
    filtered: compile(utf16).filter(['cafe\u0301', 'tea']),
    refused: createGuard({ files, symlinks: { link: 'a.key' } }).check('read_file', 'link').code,
    walked: await (await connectGuard(host)).walk(),
    found: found.content[0].text,
    command: guardShell(createGuard({ files })).check('cat *.key').code,
    redacted: await guardShell(await connectGuard(host)).redact('got needle-in-a-key'),
    thrown: await Promise.resolve('a\0b')
      .then(compile)
      .catch((error) => error instanceof AgentsIgnoreError && error.code),
  };
}
