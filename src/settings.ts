import { contributes } from '../package.json';
import { withinLimits } from './globs';

/** One validated snapshot. Defaults and ranges are stated in `package.json` alone. */
export interface Settings {
  readonly enabled: boolean;
  readonly warnOn: 'anySignal' | 'suspectedLoop' | 'likelyLoop';
  readonly notifications: boolean;
  readonly reportToProblems: boolean;
  readonly includeEditorSaves: boolean;
  /** For every workspace folder. */
  readonly exclude: readonly string[];
  /** What single folders of a multi-root workspace exclude besides, by the folder's path. */
  readonly folderExcludes?: ReadonlyMap<string, readonly string[]>;
  readonly respectGitignore: boolean;
  readonly churnThreshold: number;
  readonly churnWindowMinutes: number;
  readonly oscillationWindowMinutes: number;
  readonly historyLength: number;
  readonly burstThreshold: number;
  readonly saveGraceMs: number;
  readonly maxFileSizeKB: number;
  readonly tellAgents: boolean;
  readonly stopAgents: boolean;
}

interface Schema {
  type: string;
  default: unknown;
  minimum?: number;
  maximum?: number;
  enum?: string[];
}

export const SECTION = 'thrashWatch';

const schemas = Object.entries<Schema>(contributes.configuration.properties).map(
  ([id, schema]) => [id.slice(SECTION.length + 1), schema] as const,
);

export const settingNames: readonly string[] = schemas.map(([name]) => name);

/** Reads every setting through `get`. Each value that had to be changed gives one problem. */
export function parseSettings(get: (name: string) => unknown): { settings: Settings; problems: string[] } {
  const problems: string[] = [];
  const values = schemas.map(([name, schema]) => {
    const given = get(name);
    if (given === undefined) return [name, schema.default];
    const used = nearestValid(given, schema) ?? schema.default;
    const isClean = isSwitchList(given) && Object.values(given).every((isOn) => typeof isOn === 'boolean');
    const meant = schema.type === 'array' && isClean ? listOf(given) : given;
    if (JSON.stringify(used) !== JSON.stringify(meant)) {
      problems.push(`${SECTION}.${name} must be ${expectation(schema)}, not ${quote(given)}. Using ${quote(used)}.`);
    }
    return [name, used];
  });
  const settings = Object.fromEntries(values) as Settings;
  const { kept, refusals } = withinLimits(settings.exclude);
  problems.push(...refusals.map((refusal) => `In ${SECTION}.exclude, ${refusal}`));
  return { settings: { ...settings, exclude: kept }, problems };
}

export const churnWindowMs = (settings: Settings): number => settings.churnWindowMinutes * 60_000;
export const oscillationWindowMs = (settings: Settings): number => settings.oscillationWindowMinutes * 60_000;
export const maxFileSizeBytes = (settings: Settings): number => settings.maxFileSizeKB * 1024;

/** `exclude` with one more glob, in the form that the user wrote it in. `undefined` if that would lose anything. */
export function withGlob(given: unknown, glob: string): object | undefined {
  if (isSwitchList(given)) return { ...given, [glob]: true };
  const entries = listOf(given ?? []);
  return entries && (entries.includes(glob) ? entries : [...entries, glob]);
}

export function withoutGlob(given: unknown, glob: string): unknown {
  if (isSwitchList(given)) return Object.fromEntries(Object.entries(given).filter(([each]) => each !== glob));
  return listOf(given)?.filter((each) => each !== glob) ?? given;
}

/** The entries of a list setting, also when it was typed as `"*.log, tmp"` or as `{ "*.log": true }`. */
function listOf(given: unknown): unknown[] | undefined {
  if (typeof given === 'string') return given.split(/[,;\n](?![^{]*\})/).map((entry) => entry.trim());
  if (isSwitchList(given)) return Object.keys(given).filter((glob) => String(given[glob]).toLowerCase() === 'true');
  return Array.isArray(given) ? given : undefined;
}

/** The form of `files.exclude`. */
function isSwitchList(given: unknown): given is Record<string, unknown> {
  return typeof given === 'object' && given !== null && !Array.isArray(given);
}

function nearestValid(given: unknown, schema: Schema): unknown {
  const text = (typeof given === 'string' ? given : JSON.stringify(given)).trim().toLowerCase();
  switch (schema.type) {
    case 'boolean':
      return [true, false].find((value) => String(value) === text);
    case 'string':
      return schema.enum?.find((value) => value.toLowerCase() === text);
    case 'array':
      return listOf(given)?.filter((glob) => typeof glob === 'string' && glob.trim());
    default: {
      // "0,5" is a half, but "1,500" could be either of two numbers, so it stays unreadable.
      const number = Number(text.replace(/,(\d\d?)$/, '.$1'));
      if (!text || Number.isNaN(number)) return undefined;
      const rounded = schema.type === 'integer' ? Math.round(number) : number;
      return Math.min(Math.max(rounded, schema.minimum ?? rounded), schema.maximum ?? rounded);
    }
  }
}

function expectation(schema: Schema): string {
  if (schema.enum) return schema.enum.map(quote).join(' or ');
  if (schema.type === 'boolean') return 'true or false';
  if (schema.type === 'array') return 'a list of globs';
  return `a ${schema.type === 'integer' ? 'whole ' : ''}number from ${schema.minimum} to ${schema.maximum}`;
}

function quote(value: unknown): string {
  const json = JSON.stringify(value);
  return json.length > 120 ? `${json.slice(0, 120)}…` : json;
}
