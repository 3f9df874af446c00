import { connect, type Socket } from 'node:net';
import { platformOf } from '../../platform';
import { receive, send, type Answer, type Call, type Note } from '../protocol';
import { listWindows, withAddress } from '../sockets';

/** Once one window has answered for the call, the others get this long. A frozen one must not cost the note. */
const STRAGGLER_MS = 200;

interface Asked {
  readonly socket: Socket;
  answer?: Answer;
}

/** Asks every window, and returns the one note that the agent is to hear, if any. */
export async function ask(ownFolder: string, call: Call, command: string): Promise<Note | undefined> {
  const windows: Asked[] = listWindows(ownFolder).map((name) => ({ socket: withAddress(ownFolder, name, connect) }));
  await gatherAnswers(windows, call);
  const note = chosen(
    windows.flatMap(({ answer }) => answer ?? []),
    command,
  );
  // A window records that the agent was told only when it hears so. One that is late must not tell it again.
  for (const { socket, answer } of windows) {
    if (note && (!answer || answer.note)) send(socket, { about: note.about, rung: note.rung });
    socket.end().unref();
  }
  return note;
}

function gatherAnswers(windows: readonly Asked[], call: Call): Promise<void> {
  return new Promise((done) => {
    const answered = windows.map(
      (window) =>
        new Promise((next) => {
          // A window that has crashed gives an error, and then closes like any other.
          window.socket.on('error', () => {}).on('close', next);
          receive(window.socket, (message) => {
            const answer = message as Answer;
            if (answer.watched.length > 0) setTimeout(done, STRAGGLER_MS).unref();
            next((window.answer = answer));
          });
          send(window.socket, call);
        }),
    );
    void Promise.all(answered).then(() => done());
  });
}

/** Of the windows that watch one path, the oldest speaks for it, also when it has nothing to say. */
function chosen(answers: readonly Answer[], command: string): Note | undefined {
  const { keyOf } = platformOf(process.platform);
  const isIn = (inner: string, outer: string): boolean => `${keyOf(inner)}/`.startsWith(`${keyOf(outer)}/`);
  return answers.find(
    ({ note }, i) =>
      note &&
      command.includes(note.onlyIfNamed ?? '') &&
      !answers.slice(0, i).some(({ watched }) => watched.some((path) => isIn(note.about, path))),
  )?.note;
}
