import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { basename, isAbsolute, join, normalize } from 'node:path';
import {
  AGENT_NAMES,
  MAX_PATHS,
  PATIENCE_MS,
  receive,
  saveWaitMs,
  send,
  type Call,
  type Dismissal,
  type Receipt,
} from '../protocol';
import { listWindows, windowsIn, withAddress } from '../sockets';
import type { Desk, Reply } from './desk';

/** A connection lasts a few milliseconds, so this many at once is plenty. */
const MAX_CONNECTIONS = 32;

const MAX_ID_LENGTH = 256;

/** The errors that only mean that the other side is gone: a hook that gave up waiting, or a window that was closed. */
const GONE = ['ECONNREFUSED', 'ENOENT', 'ECONNRESET', 'EPIPE'];

/** The local socket on which one window listens for hooks. It runs no timer while no hook is calling. */
export class Listener {
  private readonly server = createServer((socket) => this.serve(socket));
  private readonly entry: string;

  constructor(
    private readonly ownFolder: string,
    private readonly desk: Pick<Desk, 'answer' | 'dismiss'>,
    private readonly warn: (problem: string) => void,
    onFailure: (error: Error) => void,
    private readonly onBug: (error: unknown) => void,
  ) {
    const name = Date.now().toString(36) + randomBytes(4).toString('hex');
    this.entry = join(windowsIn(ownFolder), name);
    mkdirSync(windowsIn(ownFolder), { recursive: true, mode: 0o700 });
    this.removeCrashedWindows();
    this.server.maxConnections = MAX_CONNECTIONS;
    this.server.on('error', onFailure);
    withAddress(ownFolder, name, (address) => this.server.listen(address));
    if (process.platform === 'win32') writeFileSync(this.entry, '');
  }

  /**
   * Whether a hook can still find this socket. Its folder is removed when the last agent is disconnected, which may
   * happen in another window.
   */
  get canBeFound(): boolean {
    return existsSync(this.entry);
  }

  tellOtherWindows(dismissal: Dismissal): void {
    for (const name of listWindows(this.ownFolder).filter((each) => each !== basename(this.entry))) {
      const socket = withAddress(this.ownFolder, name, connect).on('error', () => {});
      send(socket, dismissal);
      socket.end().unref();
    }
  }

  dispose(): void {
    this.server.close();
    rmSync(this.entry, { force: true });
  }

  private serve(socket: Socket): void {
    let reply: Promise<Reply | undefined> | undefined;
    let receipt: Receipt | undefined;
    const close = (): void => void reply?.then((each) => each?.close(receipt)).catch(this.onBug);
    socket.setTimeout(2 * PATIENCE_MS, () => socket.destroy());
    socket.on('error', (error) => isGone(error) || this.warn(`A call from a hook was refused. ${error.message}`));
    socket.on('close', () => receipt ?? close());
    receive(socket, (message) => {
      if (isDismissal(message)) return this.dismiss(message);
      if (!reply) {
        const call = checked(message);
        socket.setTimeout(2 * PATIENCE_MS + saveWaitMs(call));
        reply = this.answer(call, socket);
      } else if (!receipt) {
        receipt = checkedReceipt(message);
        close();
      }
    });
  }

  private async answer(call: Call, socket: Socket): Promise<Reply | undefined> {
    try {
      const reply = await this.desk.answer(call);
      if (socket.writable) send(socket, reply.answer);
      return reply;
    } catch (error) {
      // The hook sees the connection close, says nothing, and lets its agent go on.
      socket.destroy();
      this.onBug(error);
      return undefined;
    }
  }

  private dismiss(dismissal: Dismissal): void {
    try {
      this.desk.dismiss(dismissal);
    } catch (error) {
      this.onBug(error);
    }
  }

  private removeCrashedWindows(): void {
    for (const name of listWindows(this.ownFolder)) {
      const socket = withAddress(this.ownFolder, name, connect);
      socket.on('connect', () => socket.destroy());
      socket.on('error', (error) => isGone(error) && rmSync(join(windowsIn(this.ownFolder), name), { force: true }));
    }
  }
}

const isGone = ({ code = '' }: NodeJS.ErrnoException): boolean => GONE.includes(code);

function isDismissal(message: unknown): message is Dismissal {
  const { dismissed, agoMs } = { ...(message as Record<keyof Dismissal, unknown>) };
  return typeof dismissed === 'string' && typeof agoMs === 'number';
}

function checked(message: unknown): Call {
  const { agent, conversation, promptId, folder, paths, canStop, isSubagent } = {
    ...(message as Record<keyof Call, unknown>),
  };
  const name = AGENT_NAMES.find((known) => known === agent);
  const isPath = (path: unknown): path is string => typeof path === 'string' && isAbsolute(path);
  if (!name) throw new Error('It names no known agent.');
  if (typeof conversation !== 'string') throw new Error('It names no conversation.');
  if (!isPath(folder) || !Array.isArray(paths) || !paths.every(isPath)) throw new Error('Its paths are not absolute.');
  if (paths.length > MAX_PATHS) throw new Error(`It has more than ${MAX_PATHS} paths.`);
  return {
    agent: name,
    conversation: conversation.slice(-MAX_ID_LENGTH),
    promptId: typeof promptId === 'string' ? promptId.slice(-MAX_ID_LENGTH) : undefined,
    folder: normalize(folder),
    paths: paths.map(normalize),
    canStop: canStop === true,
    isSubagent: isSubagent === true,
  };
}

function checkedReceipt(message: unknown): Receipt {
  const { about, rung } = { ...(message as Record<keyof Receipt, unknown>) };
  if (rung !== 'told' && rung !== 'toldToStop' && rung !== 'stopped') throw new Error('Its receipt names no note.');
  return { about: String(about), rung };
}
