/** What Wine itself cannot do, and the titles of the tests that need it. */
export const SKIPS = {
  'Wine has only the git of Linux, which knows no drive letters.': /named for this repository’s folder/,
  'PowerShell runs no command under Wine.': /in PowerShell, plain or piped/,
  'esbuild for Windows does not start under Wine.': /^the package /,
};
