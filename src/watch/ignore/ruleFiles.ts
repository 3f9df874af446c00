import { BoundedMap } from '../../boundedMap';
import { withoutByteOrderMark } from '../../core/version';
import { readIfThere, statIfThere } from '../disk';
import type { Log } from '../types';
import { parseRules, type Rule } from './rules';

/** Some 60,000 rules. The longest templates in common use have about a hundredth of that. */
const MAX_MEGABYTES = 2;

const MAX_RULE_FILES = 256;

/** Reads `.gitignore` files and `.git/info/exclude`: each once, and again when it has changed. */
export class RuleFiles {
  private readonly parsed = new BoundedMap<string, { stamp: string; rules: readonly Rule[] }>(MAX_RULE_FILES);

  constructor(
    private readonly ignoreCase: boolean,
    private readonly log: Log,
  ) {}

  /** `folder` is where the file's rules apply, and `name` is what the log calls the file. */
  rulesIn(path: string, folder: string, name: string): readonly Rule[] {
    const stats = statIfThere(path);
    if (!stats?.isFile()) return [];
    const stamp = [stats.ino, stats.ctimeMs, stats.size, folder].join();
    const known = this.parsed.get(path);
    if (known?.stamp === stamp) return known.rules;

    const fits = stats.size <= MAX_MEGABYTES * 2 ** 20;
    if (!fits) this.log.warn(`${path} is larger than ${MAX_MEGABYTES} MB, so none of its rules are applied.`);
    const text = fits ? Buffer.from(withoutByteOrderMark(readIfThere(path, stats.size))).toString() : '';
    const rules = parseRules(text.split(/\r?\n/), folder, this.ignoreCase, (line) => `ignored by ${line} in ${name}`);
    this.parsed.set(path, { stamp, rules });
    return rules;
  }
}
