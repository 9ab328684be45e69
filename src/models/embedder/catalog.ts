import type { HubModel } from '../store/hub.js';

export const PUBLISHED_GRAPH = 'onnx/model_quantized.onnx';

/** The 8-bit ONNX export of sentence-transformers' model. Change `format` with the pooling: it keys cached vectors. */
export const EMBEDDER_MODEL: HubModel = {
  name: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  format: 'onnx-1',
  files: [
    {
      path: 'tokenizer.json',
      size: 711_661,
      sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
    },
    {
      path: PUBLISHED_GRAPH,
      size: 22_972_370,
      sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
    },
  ],
};
