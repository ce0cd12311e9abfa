// Makes tool calls in a process that a test may limit or kill. It prints the result of each as a line.
import { createTools } from 'agentsignore';
import { nodeHost } from 'agentsignore/node';

const NOBODY = 65534;
const { calls, unprivileged } = JSON.parse(process.argv[2]);

// Root may read and write anything.
if (unprivileged && process.getuid() === 0) {
  process.setgid(NOBODY);
  process.setuid(NOBODY);
}
const tools = await createTools(nodeHost());
for (const [name, { size, ...args }] of calls) {
  const { content } = await tools.call(name, size ? { ...args, content: 'n'.repeat(size) } : args);
  console.log(JSON.stringify(content[0].text));
}
