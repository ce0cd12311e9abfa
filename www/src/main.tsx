import { render } from 'preact';
import { start } from './state/documents';
import { restoreTheme } from './state/theme';
import { App } from './ui/app';

restoreTheme();
// A link is opened first, so that the worked example does not flash by.
void start().then(() => render(<App />, document.getElementById('app') as HTMLElement));
