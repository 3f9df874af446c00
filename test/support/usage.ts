/** What the core holds in memory, in the terms of the bounds that the README promises. */
export function usageOf({ memory: { files } }) {
  const hashes = files.all().map(({ versions }) => versions.known.length);
  return { files: hashes.length, mostHashes: Math.max(0, ...hashes), fingerprintBytes: files.bytes };
}
