import { Detector } from '../../src/core/detector';
import { maxFileSizeBytes } from '../../src/settings';
import { toVersion } from '../../src/watch/hash/version';
import { nameRules } from '../../src/watch/ignore/names';
import { fileAt } from '../support/core';

/** Any salt gives the same alerts; a fixed one makes even a hash collision repeatable. */
const SALT = 1;

/** Feeds a trace's writes to the extension's own rules, hashing and core. */
export function replay(writes, settings) {
  const detector = new Detector(settings);
  const names = nameRules(settings, false);
  const alerts = [];
  writes.forEach(({ t, path, content }, write) => {
    const relative = path.replaceAll('\\', '/');
    if (!settings.enabled || names.always(relative) || names.asOutput(relative)) return;
    const file = { ...fileAt(relative), path };
    if (content === null) return void detector.apply({ kind: 'delete', file }, t);
    const bytes = Buffer.from(content);
    const version = bytes.length <= maxFileSizeBytes(settings) && toVersion(bytes, SALT);
    if (version && detector.apply({ kind: 'write', file, version, mtimeMs: t, at: t }, t).tripped)
      alerts.push({ write, path });
  });
  return alerts;
}

const THROTTLE_MS = 5 * 60_000;

/** The alerts that are left after a throttle of one per file per five minutes. */
export function countWarnings(alerts, writes) {
  const warnedAt = new Map();
  return alerts.filter(({ write, path }) => {
    const { t } = writes[write];
    return t - (warnedAt.get(path) ?? -Infinity) >= THROTTLE_MS && warnedAt.set(path, t);
  }).length;
}
