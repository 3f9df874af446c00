// The program that an agent runs after a tool call. It is copied to `~/.thrashwatch`, and runs in no editor.
// Whatever goes wrong, it prints nothing and exits with 0, as anything else could reach the model as a failure.
import { writeSync } from 'node:fs';
import { PATIENCE_MS } from '../protocol';
import { adapt } from './adapters';
import { ask } from './ask';

/** Some agents send the whole file, before and after. */
const MAX_INPUT_BYTES = 64 * 2 ** 20;

const leave = (): never => process.exit(0);

async function readInput(): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_INPUT_BYTES) leave();
    chunks.push(chunk);
  }
  // This drops the byte order mark that PowerShell puts first.
  return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
}

async function main(): Promise<void> {
  const heard = adapt(await readInput(), process.cwd());
  if (!heard) return;
  const { call, command, reply } = heard;
  const durationMs = call.durationMs === undefined ? undefined : call.durationMs + Math.round(process.uptime() * 1000);
  const note = await ask(__dirname, { ...call, durationMs }, command);
  if (note) writeSync(1, JSON.stringify(reply(note.text, note.rung === 'stopped')));
}

process.on('uncaughtException', leave);
setTimeout(leave, PATIENCE_MS).unref();
void main();
