// Git's index, as gitformat-index(5) describes it: a header, an entry for each tracked path, extensions, and a hash.

export const HEADER_BYTES = 12;

/** An entry starts with what `stat` gave, then the hash of the content, then two bytes of flags, then the path. */
const STAT_BYTES = 40;

const HAS_MORE_FLAGS = 0x4000;

/** The flags hold the length of the path, up to this. */
const LENGTH_MASK = 0xfff;

/** The index does not say whether its hashes are SHA-1 or SHA-256, but only one of the two sizes will fit. */
const HASH_BYTES = [20, 32];

export const pathCountIn = (header: Buffer): number => (header.length < HEADER_BYTES ? 0 : header.readUInt32BE(8));

/** The tracked paths. If they cannot be read, this throws an error whose message says why. */
export function pathsIn(index: Buffer): string[] {
  if (index.length < HEADER_BYTES || index.toString('latin1', 0, 4) !== 'DIRC') throw new Error('it is not an index');
  const version = index.readUInt32BE(4);
  if (version < 2 || version > 4) throw new Error(`it is of version ${version}`);
  for (const hashBytes of HASH_BYTES) {
    const { paths, end } = entriesIn(index, version, hashBytes) ?? {};
    if (!paths || !end) continue;
    for (let at = end; at + 8 + hashBytes <= index.length; at += 8 + index.readUInt32BE(at + 4)) {
      if (index.toString('latin1', at, at + 4) === 'link') throw new Error('it is split, by core.splitIndex');
    }
    return paths.map((path) => (/[\x80-\xff]/.test(path) ? Buffer.from(path, 'latin1').toString() : path));
  }
  throw new Error('it is damaged');
}

/** The paths have one character for each byte. */
function entriesIn(index: Buffer, version: number, hashBytes: number): { paths: string[]; end: number } | undefined {
  const paths: string[] = [];
  let start = HEADER_BYTES;
  for (let left = pathCountIn(index); left > 0; left--) {
    let at = start + STAT_BYTES + hashBytes;
    if (at + 2 > index.length) return undefined;
    const flags = index.readUInt16BE(at);
    at += flags & HAS_MORE_FLAGS ? 4 : 2;

    // Version 4 says how many bytes to drop from the path before, seven bits at a time, and then gives only the rest.
    let kept = '';
    if (version === 4) {
      let dropped = index[at]! & 0x7f;
      while (index[at++]! & 0x80) dropped = (dropped + 1) * 0x80 + (index[at]! & 0x7f);
      kept = (paths.at(-1) ?? '').slice(0, dropped > 0 ? -dropped : undefined);
    }
    const end = index.indexOf(0, at);
    const path = kept + index.toString('latin1', at, end);
    if (end < 0 || Math.min(path.length, LENGTH_MASK) !== (flags & LENGTH_MASK)) return undefined;
    paths.push(path);
    // The other versions pad each entry to a multiple of eight bytes.
    start = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return { paths, end: start };
}
