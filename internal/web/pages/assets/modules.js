// The site's files, as the server bundles them.

/**
 * The URL at which the browser may keep one of the site's files until the next upgrade.
 * @param {string} path
 */
export const assetURL = (path) => `${path}?v=${document.body.dataset.version}`;

/**
 * Imports a module by its path in the site. It comes from the page's bundle, unless it is an outside game's.
 * @template Module
 * @param {string} path
 * @returns {Promise<Module>}
 */
export const importModule = (path) => Reflect.get(globalThis, "bundledModules")[path]?.() ?? import(path);
