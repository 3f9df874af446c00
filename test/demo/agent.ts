/** The file that the demo agent cannot get right, with `fix` as its retry rule. */
export function retrySource(fix) {
  return `import { request } from './http';

export interface RetryOptions {
  attempts: number;
  delayMs: number;
}

const DEFAULTS: RetryOptions = { attempts: 3, delayMs: 200 };

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export async function fetchWithRetry(url: string, options = DEFAULTS) {
  let lastError: unknown;
  for (let attempt = 0; attempt < options.attempts; attempt++) {
    try {
      return await request(url);
    } catch (error) {
      lastError = error;
${fix.map((line) => `      ${line}`).join('\n')}
    }
  }
  throw lastError;
}
`;
}

/** What it tries, round and round. */
export const FIXES = [
  ['await sleep(options.delayMs);'],
  ['const backoffMs = options.delayMs * 2 ** attempt;', 'await sleep(backoffMs);'],
  ['await sleep(options.delayMs);'],
  ['await sleep(options.delayMs * (attempt + 1));'],
  ['const backoffMs = options.delayMs * 2 ** attempt;', 'await sleep(backoffMs);'],
  ['await sleep(options.delayMs);'],
  ['const backoffMs = options.delayMs * 2 ** attempt;', 'await sleep(backoffMs);'],
  ['await sleep(options.delayMs * (attempt + 1));'],
].map(retrySource);

export const DEMO_FILE = 'src/retry.ts';

export const DEMO_WORKSPACE = {
  'README.md': `# ThrashWatch demo\n\nA demo agent changes \`${DEMO_FILE}\` back and forth, and then stops. Watch the status bar until it shows a past loop, then click it.\n`,
  'src/http.ts': 'export const request = (url: string) => fetch(url);\n',
  [DEMO_FILE]: FIXES[0],
};
