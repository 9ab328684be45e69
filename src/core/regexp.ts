/** A pattern that matches this very text. Node.js 20 has no `RegExp.escape`. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
