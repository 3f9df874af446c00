import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { parseSettings, settingNames } from '../../src/settings';
import { countWarnings, replay } from './replay';
import { report, score } from './score';
import { BadInput, checkLabels, readTrace, traceFiles } from './trace';

const USAGE = 'Usage: npm run -s replay -- [--json] [--set KEY=VALUE] PATH…';

function main() {
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => process.exit());
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      set: { type: 'string', multiple: true, default: [] },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  if (positionals.length === 0) throw new BadInput(`Name a trace, or a folder of them.\n${USAGE}`);
  const settings = settingsFrom(values.set);

  // npm runs scripts in the project's root, but paths are meant from where the user stands.
  const paths = positionals.map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  const runs = [];
  eachOrComplain(paths, (path) =>
    eachOrComplain(traceFiles(path), (file) => {
      const { writes, ...trace } = readTrace(file);
      const alerts = replay(writes, settings);
      if (values.json) return console.log(JSON.stringify({ id: trace.id, alerts }));
      checkLabels(file, trace);
      if (trace.label || trace.activeMs) runs.push({ ...trace, alerts, warnings: countWarnings(alerts, writes) });
      if (!trace.label)
        console.log(
          `${trace.id}: ${alerts.map(({ write, path }) => `write ${write} (${path})`).join(', ') || 'no alerts'}`,
        );
    }),
  );
  if (runs.length > 0) console.log(report(score(runs)).join('\n'));
}

function settingsFrom(assignments) {
  const given = new Map(
    assignments.map((assignment) => {
      const [, name, text] = /^([^=]*)=(.*)$/s.exec(assignment) ?? [];
      if (!settingNames.includes(name))
        throw new BadInput(`--set ${assignment}: give KEY=VALUE, where KEY is one of ${settingNames.join(', ')}`);
      try {
        return [name, JSON.parse(text)];
      } catch {
        return [name, name === 'exclude' ? [text] : text];
      }
    }),
  );
  const { settings, problems } = parseSettings((name) => given.get(name));
  for (const problem of problems) console.error(problem);
  return settings;
}

/** One bad trace does not cost the results of the others. */
function eachOrComplain(items, action) {
  for (const item of items) {
    try {
      action(item);
    } catch (error) {
      if (!(error instanceof BadInput) && !error.code?.startsWith('ERR_PARSE_ARGS')) throw error;
      console.error(error.message);
      process.exitCode = 1;
    }
  }
}

eachOrComplain([main], (run) => run());
