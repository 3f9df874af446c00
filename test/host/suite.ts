// One bundle, so that all files share one `host`.
import './watching.test';
import './saves.test';
import './git.test';
import './gitignore.test';
import './flood.test';
import './problems.test';
