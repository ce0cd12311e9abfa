// Puts a wasm module's like functions side by side, since gzip finds a repeat only within 32 KB.
//
// wasm-opt can sort functions by name, and renumbers them as it does. So this only names them in the order wanted.

const SECTIONS = { custom: 0, code: 10 };
const FUNCTION_NAMES = 1;
/** How long a run of bytes must be for two functions to count as sharing it. */
const RUN_BYTES = 8;
/** How far back a likeness counts. Nearer repeats are cheaper, so this is less than gzip's window. */
const WINDOW_BYTES = 12_000;
/** An index below this takes one byte. */
const SHORT_INDEXES = 128;

function readLeb(bytes, cursor) {
  let value = 0;
  for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
    byte = bytes[cursor.at++];
    value |= (byte & 127) << shift;
  }
  return value;
}

const leb = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)]);
const sized = (bytes) => [...leb(bytes.length), ...bytes];

function bodiesOf(module) {
  const cursor = { at: 8 };
  const next = () => {
    const size = readLeb(module, cursor);
    return module.subarray(cursor.at, (cursor.at += size));
  };
  while (module[cursor.at++] !== SECTIONS.code) next();
  readLeb(module, cursor);
  return Array.from({ length: readLeb(module, cursor) }, next);
}

function runsOf(body) {
  const starts = Array.from({ length: Math.max(body.length - RUN_BYTES + 1, 0) }, (_, at) => at);
  return [...new Set(starts.map((at) => body.toString('latin1', at, at + RUN_BYTES)))];
}

/** The first `fixed` stay. Each later place goes to the body that has most in common with those just before. */
function orderByLikeness(bodies, fixed) {
  const runs = bodies.map(runsOf);
  const byRun = new Map();
  for (const [index, own] of runs.entries()) {
    for (const run of own) {
      if (!byRun.has(run)) byRun.set(run, { holders: [], inWindow: 0 });
      byRun.get(run).holders.push(index);
    }
  }
  const shared = new Float64Array(bodies.length);
  const count = (index, step) => {
    for (const entry of runs[index].map((run) => byRun.get(run))) {
      const wasIn = entry.inWindow > 0;
      entry.inWindow += step;
      if (wasIn === entry.inWindow > 0) continue;
      // A rare run says more, since a common one will be near wherever the body goes.
      for (const holder of entry.holders) shared[holder] += step / Math.sqrt(entry.holders.length);
    }
  };
  const sizes = runs.map((own) => (own.length + 20) ** 0.8);
  const left = new Set(bodies.keys());
  const likest = () =>
    [...left].reduce((best, index) =>
      shared[index] / sizes[index] > shared[best] / sizes[best] ? index : best,
    );
  const order = [];
  for (let oldest = 0, windowBytes = 0; left.size > 0;) {
    const index = order.length < fixed ? order.length : likest();
    left.delete(index);
    order.push(index);
    count(index, 1);
    windowBytes += bodies[index].length;
    for (; windowBytes > WINDOW_BYTES && oldest < order.length - 1; oldest += 1) {
      windowBytes -= bodies[order[oldest]].length;
      count(order[oldest], -1);
    }
  }
  return order;
}

/** Takes a module with no names and its most called functions first, and adds names that sort in the best order. */
export function withOrderingNames(module) {
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(
    ({ kind }) => kind === 'function',
  ).length;
  const order = orderByLikeness(bodiesOf(module), SHORT_INDEXES - imported);
  const names = [];
  for (const [place, index] of order.entries())
    names[index] = [...leb(imported + index), ...sized(Buffer.from(`f${String(place).padStart(6, '0')}`))];
  const functionNames = [FUNCTION_NAMES, ...sized([...leb(names.length), ...names.flat()])];
  const section = [SECTIONS.custom, ...sized([...sized(Buffer.from('name')), ...functionNames])];
  return Buffer.concat([module, Buffer.from(section)]);
}
