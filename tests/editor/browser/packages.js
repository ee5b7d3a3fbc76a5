// Loads the packages of package.json, which make installs under build/.

import {createRequire} from 'node:module';

export const loadPackage = createRequire(new URL('../../../build/npm/', import.meta.url));
