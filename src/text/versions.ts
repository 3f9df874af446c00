import type { Step } from '../core/files/step';

/** A, B, … Z, AA, AB, … */
export function letter(version: number): string {
  return (version < 26 ? '' : letter(Math.floor(version / 26) - 1)) + String.fromCharCode(65 + (version % 26));
}

/** The earlier step whose version the agent brings back with this one, if it does. */
export function returnsTo(steps: readonly Step[], index: number): number | undefined {
  const { author, version } = steps[index]!;
  const earlier = steps.findLastIndex((step, i) => i < index && step.version === version);
  return author === 'agent' && earlier >= 0 && earlier < index - 1 ? earlier : undefined;
}

/** Numbers the versions anew as they appear among these steps, so that their letters go A, B, C with none left out. */
export function withVersionsInOrder(steps: readonly Step[]): Step[] {
  const versions = [...new Set(steps.map(({ version }) => version))];
  return steps.map((step) => ({ ...step, version: versions.indexOf(step.version) }));
}
