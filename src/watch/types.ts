import type { Stats } from 'node:fs';
import type { FileRef } from '../core/basics/fileRef';
import type { Author, Version } from '../core/basics/version';
import type { Input } from '../core/inputs';
import type { Outcome } from '../core/outcome';
import type { NotCounted } from '../notCounted';
import type { Platform } from '../platform';
import type { Saver } from './author/whoSaved';
import type { Repository } from './git/repository';
import type { Located, Paths } from './paths';
import type { Time } from './time';

/** Why a file is to be read: it had an event, or the editor opened or saved it. */
export type Cause = 'create' | 'change' | 'open' | 'save';

export interface ReadRequest {
  readonly file: Located;
  readonly cause: Cause;
  readonly at: number;
  /** Who made the save that it is read for. */
  readonly saver?: Writer;
  /** Many files have changed along with it, as in a checkout. */
  readonly isOneOfMany?: boolean;
}

export type Writer = Author | Saver | 'agent';

/** What a file held when it was read. */
export interface Reading extends Omit<ReadRequest, 'cause'> {
  /** Missing if the file is gone. */
  readonly content?: { readonly version: Version; readonly stats: Stats };
  readonly repository?: Repository;
  /** Set once it is known who wrote. */
  readonly writer?: Writer;
  /** An agent is waiting for the verdict, so a save that is not yet announced is not waited for. */
  readonly isAwaited?: boolean;
}

/** A stage that files can wait in. */
export interface Stage {
  readonly files: FileRef[];
  drop(key: string): void;
}

export interface Editor {
  readonly paths: Paths;
  /** Whether the editor holds a document for the file, and so might save it. */
  isOpen(key: string): boolean;
  /** Whether an agent has edited the file's document, and the editor has yet to announce the save. */
  isAgentSaving(file: Located): boolean;
  /** An agent says that it edits the file, so a save that comes now is no way back of the user's. */
  namedByHook(file: Located): void;
  /** Whether the user has told the editor not to watch a folder. */
  hides(folder: Located): boolean;
}

export interface Core {
  apply(input: Input): Outcome;
  hasHistory(key: string): boolean;
  knownFiles(): FileRef[];
}

export interface WatchLog {
  warn(problem: string): void;
  /** An error of ThrashWatch's own. `where` is a file or a surface. */
  bug(where: string, error: unknown): void;
  notCounted(file: FileRef, why: NotCounted): void;
  floodEnded(unread: number): void;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** All that watching is given. */
export interface Context {
  readonly editor: Editor;
  readonly core: Core;
  readonly log: WatchLog;
  readonly time: Time;
  readonly platform: Platform;
  /** It says where git keeps the user's own settings. */
  readonly env: Environment;
  /** One per editor window, so that a line's hash means nothing anywhere else. */
  readonly salt: number;
}
