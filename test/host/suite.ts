// One bundle, so that all files share one `host`.
import './watching.test';
import './saves.test';
import './problems.test';
import './bugs.test';
import './agents.test';
