import type { HubModel } from '../store/hub.js';

/** Change `format` with the graph, the scales that `verifier-peaks` measures, or the tokenizer: it keys prepared files and cached scores. */
export const VERIFIER_MODEL: HubModel = {
  name: 'MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli',
  revision: 'b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7',
  format: 'onnx-3',
  files: [
    {
      path: 'config.json',
      size: 1056,
      sha256: '7f9d420b616691c5b575bab8839719aefbddc656d8e1316519414b097ce43e3d',
    },
    {
      path: 'tokenizer.json',
      size: 8_648_889,
      sha256: '7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a',
    },
    {
      path: 'model.safetensors',
      size: 870_182_606,
      sha256: 'c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b',
    },
  ],
};
