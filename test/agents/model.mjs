// A model that takes its steps from a script.
import { Buffer } from 'node:buffer';
import http from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { toolsIn } from './tools.mjs';
import { wires } from './wires.mjs';

/** Longer than a file event takes, so that writes are seen one by one also with no hook. */
const THINKING_MS = 600;

/** A subagent is known by this prompt, which is in its first message from the user. */
const SUBAGENTS_PROMPT = 'Do the delegated part.';

/**
 * A step is one turn of the model: { file, from, to } for an edit of whole lines, { read }, { shell },
 * { call: [tool, arguments] }, a list of those for one batch, or { subagent: steps }. The result lists each request with
 * the index of the step that answered it, so what a hook says of step n is in the request of step n + 1. A subagent's
 * are listed apart.
 */
export async function startModel(agent, cwd) {
  const callOf = (step) => {
    if (step.call) return step.call;
    if (step.subagent) return agent.subagent(SUBAGENTS_PROMPT);
    if (step.read) return agent.read(path.resolve(cwd, step.read));
    return step.shell ? agent.shell(step.shell) : agent.edit(path.resolve(cwd, step.file), step.from, step.to, cwd);
  };
  let [main, subagent, serial] = [undefined, undefined, 0];
  const server = http.createServer(async (req, res) => {
    const raw = Buffer.concat(await req.toArray()).toString();
    const body = raw.startsWith('{') ? JSON.parse(raw) : {};
    const id = ++serial;
    if (req.method !== 'POST') return res.writeHead(404).end();
    if (/count_?tokens/i.test(req.url)) return res.end('{"input_tokens":10,"totalTokens":10}');

    let reply = { calls: [], text: 'Done.' };
    // Titles and other side requests offer no tools.
    if (toolsIn(body).length > 0) {
      const messages = body.messages ?? body.contents ?? [];
      const opening = messages.slice(
        0,
        Math.max(
          0,
          messages.findIndex(({ role }) => /assistant|model/.test(role)),
        ) || undefined,
      );
      const run = JSON.stringify(opening).includes(SUBAGENTS_PROMPT) ? subagent : main;
      run.requests.push({ body, step: run.served });
      const step = run.steps[run.served];
      run.isDone = !step;
      if (step) {
        run.served++;
        await sleep(THINKING_MS);
        const calls = [step].flat().map(callOf);
        reply = { calls: calls.map(([name, args], i) => ({ id: `call_${id}_${i}`, name, args })) };
      } else if (run === subagent && agent.finish) {
        reply = { calls: [{ id: `call_${id}`, ...agent.finish }] };
      }
    }
    const [events, plain] = wires[agent.wire](reply, body, id);
    if (!body.stream && !req.url.includes('stream'))
      return res.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(plain));
    const frame = (event) =>
      `${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;
    res.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.map(frame).join(''));
  });
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Returns the record of the run, which fills as it goes. */
    play(steps) {
      subagent = { steps: steps.find((step) => step.subagent)?.subagent ?? [], requests: [], served: 0 };
      return (main = { steps, requests: [], served: 0, subagent });
    },
  };
}

/** After which of its steps the model heard a new note. The first step, a read, is number 0. */
export function toldAfter({ requests }) {
  const counts = requests.map(({ body }) => JSON.stringify(body).split(/ThrashWatch,? (?:which|sees|has)/).length - 1);
  return requests.filter((_, i) => counts[i] > (counts[i - 1] ?? 0)).map(({ step }) => step - 1);
}
