import type { Verdict } from '../reasoning/report/report.js';

/** SVG paths in a box of 24, so that a verdict is told by outline and sign as well as by colour. */
export const VERDICT_GLYPHS: Record<Verdict, string> = {
  supported: 'M12 2a10 10 0 1 0 0 20a10 10 0 0 0 0-20ZM7.5 12.4l3.1 3.1l5.9-6.6',
  refuted: 'M7.9 2h8.2L22 7.9v8.2L16.1 22H7.9L2 16.1V7.9ZM8.5 8.5l7 7m0-7l-7 7',
  unclear: 'M12 1.2L22.8 12L12 22.8L1.2 12ZM9.5 10a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2.8-1.2 1.5M12 16.5v.1',
  unverifiable: 'M6 3h12a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3ZM8 12h8',
};
