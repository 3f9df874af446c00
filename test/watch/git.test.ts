import { gitCases } from './git/all';

gitCases('on this system', {});
