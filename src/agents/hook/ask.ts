import { connect, type Socket } from 'node:net';
import { receive, send, type Answer, type Call, type Note } from '../protocol';
import { listWindows, withAddress } from '../sockets';
import { isIn, names } from './paths';

/** Once one window has answered, the others get this long. They get longer to speak against a note. */
const STRAGGLER_MS = { quiet: 200, withNote: 600 };

interface Asked {
  readonly socket: Socket;
  answer?: Answer;
}

/** Asks every window, and returns the one note that the agent is to hear, if any. */
export async function ask(ownFolder: string, call: Call, command: string | undefined): Promise<Note | undefined> {
  const windows: Asked[] = listWindows(ownFolder).map((name) => ({ socket: withAddress(ownFolder, name, connect) }));
  await gatherAnswers(windows, call);
  const answers = windows.flatMap(({ answer }) => answer ?? []);
  const note = answers
    .flatMap((answer) => answer.notes.filter((each) => isAllowed(each, answer, answers)))
    .find(({ about }) => command === undefined || names(command, call.folder, about));
  // A window records that the agent was told only when it hears so. All do, so that none tells it again.
  for (const { socket } of windows) {
    if (note) send(socket, { about: note.about, rung: note.rung });
    socket.end().unref();
  }
  return note;
}

/**
 * Of the windows that have the file, the oldest has seen the most, so it words the note. But its user may be long
 * gone, so the one that was touched last says what is allowed. A mute in any of them holds.
 */
function isAllowed({ about, rung }: Note, from: Answer, answers: readonly Answer[]): boolean {
  const having = answers.filter(({ folders }) => folders.some((folder) => isIn(about, folder)));
  const [latest] = having.toSorted((a, b) => b.touchedAt - a.touchedAt);
  if (having.find(({ mayTell }) => mayTell) !== from || !latest?.mayTell) return false;
  return (rung !== 'stopped' || latest.mayStop) && !having.some(({ muted }) => muted.some((path) => isIn(about, path)));
}

function gatherAnswers(windows: readonly Asked[], call: Call): Promise<void> {
  return new Promise((done) => {
    let timer: NodeJS.Timeout | undefined;
    const answered = windows.map(
      (window) =>
        new Promise<void>((next) => {
          // A window that has crashed gives an error, and then closes like any other.
          window.socket.on('error', () => {}).on('close', () => next());
          receive(window.socket, (message) => {
            const answer = message as Answer;
            next();
            if (!answer.notes) return;
            window.answer = answer;
            clearTimeout(timer);
            timer = setTimeout(
              done,
              STRAGGLER_MS[windows.some((each) => each.answer?.notes[0]) ? 'withNote' : 'quiet'],
            ).unref();
          });
          send(window.socket, call);
        }),
    );
    void Promise.all(answered).then(() => done());
  });
}
