import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * Gemini's input is the same for a subagent, which no hook can stop. But each subagent has a transcript of its own, in
 * a folder named after the session, and whoever calls a tool has just written to theirs. Only times are looked at.
 */
export function geminiSubagent(transcript: string, session: string): string | undefined {
  try {
    const folder = join(dirname(transcript), session);
    const writtenAt = (name: string): number => statSync(join(folder, name)).mtimeMs;
    const [latest] = readdirSync(folder).sort((a, b) => writtenAt(b) - writtenAt(a));
    return latest && writtenAt(latest) > statSync(transcript).mtimeMs ? latest : undefined;
  } catch {
    return undefined;
  }
}
