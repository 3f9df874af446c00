// The program that an agent runs after a tool call. It is copied to `~/.thrashwatch`, and runs in no editor.
// Whatever goes wrong, it prints nothing and exits with 0, as anything else could reach the model as a failure.
import { writeSync } from 'node:fs';
import { PATIENCE_MS, saveWaitMs } from '../protocol';
import { adapt } from './adapters';
import { ask } from './ask';

/** Some agents send the whole file, before and after. */
const MAX_INPUT_LENGTH = 64 * 2 ** 20;

let extraMs = 0;
const leave = (): never => process.exit(0);

/** Plain events cost less to start than an iterator and a decoder do, and the agent is waiting. */
function readInput(): Promise<string> {
  return new Promise((done) => {
    let input = '';
    process.stdin.setEncoding('utf8').on('end', () => done(input));
    process.stdin.on('data', (text: string) => (input += text).length > MAX_INPUT_LENGTH && leave());
  });
}

async function main(): Promise<void> {
  // Trimming drops the byte order mark that PowerShell puts first.
  const heard = adapt(JSON.parse((await readInput()).trimStart()), process.cwd(), process.env);
  if (!heard) return;
  const { call, command, reply } = heard;
  extraMs = saveWaitMs(call);
  const note = await ask(__dirname, call, command);
  if (note)
    writeSync(
      1,
      reply(note)
        .map((message) => JSON.stringify(message))
        .join('\n'),
    );
}

process.on('uncaughtException', leave);
setTimeout(() => setTimeout(leave, extraMs).unref(), PATIENCE_MS).unref();
void main();
