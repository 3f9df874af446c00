import { asOnNtfs } from './births';
import { agentsCases } from './git/agents';
import { commandsCases } from './git/commands';
import { scaleCases } from './git/scale';
import { setUpsCases } from './git/setUps';
import { slowCases } from './git/slow';

/** Wine and a disk with no birth times are each the real thing. */
const IS_ALONE = process.env.THRASHWATCH_BRIDGE || process.env.THRASHWATCH_NO_BIRTHS;

// Git runs once for each case, and a pipeline for each system watches it.
describe(IS_ALONE ? 'on this system' : 'on this system, and with the events of macOS and of Windows', function () {
  const others = [{ system: 'darwin' }, { system: 'win32', birthOf: asOnNtfs() }];
  this.ctx.rigOptions = { others: IS_ALONE ? [] : others };
  for (const cases of [commandsCases, agentsCases, setUpsCases, scaleCases, slowCases]) cases();
});
