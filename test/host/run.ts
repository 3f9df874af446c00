import { writeFileSync } from 'node:fs';
import { format } from 'node:util';
import Mocha from 'mocha';
import { MARK } from './mark';
import { runMocha } from '../support/mocha';

/** The editor calls this inside the extension host. */
export async function run() {
  const { tests, grep, resultFile } = JSON.parse(process.env.THRASHWATCH_RUN);
  // The extension host passes on the arguments of `console.log` without formatting them.
  Mocha.reporters.Base.consoleLog = (...args) => console.log(MARK + format(...args));
  writeFileSync(resultFile, JSON.stringify(await runMocha([tests], grep)));
}
