// The audit's likely secrets, among the paths that are still readable.
import { computed } from '@preact/signals';
import type { Finding } from 'agentsignore';
import { auditWithoutRules, verdictsNow } from './answers';

/** A likely secret, and the line that hides it. */
export type Exposure = Finding & { fix: { file: string; line: string } };

const isExposure = (finding: Finding): finding is Exposure =>
  finding.code === 'secret-name' && finding.fix?.kind === 'add-line';

/** By path. */
export const exposures = computed((): ReadonlyMap<string, Exposure> => {
  const found = auditWithoutRules.value.filter(isExposure);
  const now = verdictsNow(found.map(({ path }) => path)).visibility;
  const readable = found.filter((_, at) => now[at] === 'visible' || now[at] === 'gitignored');
  return new Map(readable.map((finding) => [finding.path, finding]));
});
