// The site's files, as the server bundles them.

/**
 * The URL at which the browser may keep one of the site's files until the next upgrade.
 * @param {string} path
 */
export const assetURL = (path) => `${path}?v=${document.body.dataset.version}`;

/**
 * The address of a page, to pass on to other people. This browser may have reached the house by a name that they cannot.
 * @param {string} path
 */
export const publicLink = (path) => (document.body.dataset.publicUrl || location.origin) + path;

/**
 * Imports a module by its path in the site. It comes from the page's bundle, unless it is an outside game's.
 * @template Module
 * @param {string} path
 * @returns {Promise<Module>}
 */
export const importModule = (path) => Reflect.get(globalThis, "bundledModules")[path]?.() ?? import(path);
