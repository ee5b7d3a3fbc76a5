// One browser for a file of tests, and a session and a first tab for each test.

import {after, before, test} from 'node:test';
import {launchBrowser, Session} from './harness.js';

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

export function editorTest(name, text, body) {
  test(name, async () => {
    const session = await Session.start(browser, text);
    try {
      const tab = await session.openTab();
      await body(tab, session, tab.page);
    } finally {
      await session.end();
    }
  });
}
