import { join } from 'node:path';
import { followed } from '../disk';
import { GitConfig } from '../git/config';
import { ParsedFiles } from '../git/parsedFiles';
import type { Repository } from '../git/repository';
import type { Environment, WatchLog } from '../types';
import { parseRules, type IgnoreRule, type RuleList } from './rules';

/** The three kinds of file that git takes ignore rules from. */
export class RuleFiles {
  private readonly files: ParsedFiles<IgnoreRule>;
  private readonly config: GitConfig;

  constructor(ignoreCase: boolean, env: Environment, log: Pick<WatchLog, 'warn'>) {
    this.files = new ParsedFiles((text, refuse) => parseRules(text.split(/\r?\n|\r$/), ignoreCase, refuse), log);
    this.config = new GitConfig(env, log);
  }

  /** Its `.gitignore`. */
  ofFolder(path: string, fromRoot: string): RuleList[] {
    return this.listIn(join(path, '.gitignore'), fromRoot, `${fromRoot}.gitignore`);
  }

  /** Its `info/exclude`, and then the user's global ignore file. Git follows a link to either. */
  ofRepository(repository: Repository, top: string): RuleList[] {
    const global = this.config.globalIgnoreFile(repository, top);
    return [
      ...this.listIn(followed(join(repository.commonDir, 'info', 'exclude')), '', '.git/info/exclude'),
      ...this.listIn(followed(global), '', global),
    ];
  }

  private listIn(path: string, folder: string, name: string): RuleList[] {
    const rules = this.files.entriesIn(path);
    return rules.length > 0 ? [{ rules, folder, name }] : [];
  }
}
