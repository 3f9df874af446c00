import { gitCases } from './git/all';

gitCases('with the events of macOS', { system: 'darwin' });
