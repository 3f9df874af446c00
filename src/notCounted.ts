/** Why a change was not counted as an agent's write. `text/forUser/log.ts` has the words. */
export type NotCounted =
  | { readonly kind: 'builtIn' | 'excluded'; readonly rule: string }
  | { readonly kind: 'gitignored'; readonly rule: string; readonly file: string }
  | { readonly kind: 'tooLarge'; readonly bytes: number }
  | { readonly kind: 'unreadable'; readonly code: string }
  | { readonly kind: 'binary' | 'irregular' | 'attributes' | 'overloaded' | 'duplicate' | 'user' | 'git' };
