/** The sizes of DeBERTa-v3-large, from the config.json of the pinned revision. */
export const LAYERS = 24;
export const WIDTH = 1024;
export const HEADS = 16;
export const HEAD_WIDTH = WIDTH / HEADS;
export const MOST_TOKENS = 512;
export const POSITION_BUCKETS = 256;
export const NORM_EPSILON = 1e-7;
