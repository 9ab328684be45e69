/** Characters that act rather than show: they move a terminal's cursor, change its colours or reorder text. */
const ACTIVE = /(?![\t\r\n])[\p{Cc}\p{Bidi_Control}]/gu;
/** Right-to-left text has these in good faith, so they leave no trace. */
const DIRECTION_MARKS = /[\u061c\u200e\u200f]/g;

/** Every output for people passes its text through this. Tabs and line breaks stay. */
export function withoutControls(text: string): string {
  return text.replace(DIRECTION_MARKS, '').replace(ACTIVE, '\ufffd');
}

/** The same, as one line. */
export function plainText(text: string): string {
  return withoutControls(text).replace(/[\t\r\n\u2028\u2029]/g, ' ');
}

/** JSON that parses to the same value, and is safe to show: `JSON.stringify` escapes only ASCII's controls. */
export function plainJson(...args: [value: unknown, replacer?: Replacer, indent?: number]): string {
  return JSON.stringify(...args).replace(
    ACTIVE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

type Replacer = (key: string, value: unknown) => unknown;
