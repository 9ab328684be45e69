// What every editor test needs. scripts/test.mjs runs this before the first of them.
import { installedExtension } from './install.js';
import { fetchSmallModels } from './models.js';

await Promise.all([installedExtension(), fetchSmallModels()]);
