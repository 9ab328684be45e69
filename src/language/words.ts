/** In their own case. A number or a dotted name is one word. */
export function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+(?:[.,]\p{N}+|\.[\p{L}_][\p{L}\p{N}_]+)*/gu) ?? [];
}

/** Such as maxSize, max_size or fs.readFile, but not JavaScript, iPhone or U.S. */
export function isIdentifier(word: string): boolean {
  return /\p{L}_|_\p{L}|^\$\p{L}|^\p{Ll}{2,}\.\p{Ll}{2}|^(?!macOS)\p{Ll}{2,}\p{Lu}/u.test(word);
}

/** Whether a text has an identifier, a flag, a call or braces in it. */
export function looksLikeCode(text: string): boolean {
  return /(?:^|\s)--?[a-z][\w-]+|\w\(\)|\w\([\w[{]|[{}]|=>/.test(text) || tokensOf(text).some(isIdentifier);
}
