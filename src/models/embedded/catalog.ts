import type { HubModel } from '../store/hub.js';

/** These name what the converter writes. Change them whenever that changes. */
export const CONVERTED_FORMAT = 'q8_0-1';
export const FOUR_BIT_FORMAT = 'q4_0-1';
/** A GGUF file kept as it came. */
export const PUBLISHED_FORMAT = 'published';

const SMOLLM2_TOKENIZER = [
  {
    path: 'tokenizer.json',
    size: 2_104_556,
    sha256: '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c',
  },
  {
    path: 'tokenizer_config.json',
    size: 3764,
    sha256: '4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df',
  },
];

export const DEFAULT_MODEL: HubModel = {
  name: 'HuggingFaceTB/SmolLM3-3B',
  revision: 'fcdab600285a1a9288ed2b08a38e2499bb9cca79',
  format: FOUR_BIT_FORMAT,
  files: [
    {
      path: 'config.json',
      size: 1915,
      sha256: 'c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1',
    },
    {
      path: 'chat_template.jinja',
      size: 5572,
      sha256: 'a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39',
    },
    {
      path: 'tokenizer.json',
      size: 17_208_819,
      sha256: '7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005',
    },
  ],
  streamed: {
    files: [
      {
        path: 'model-00001-of-00002.safetensors',
        size: 4_966_315_264,
        sha256: 'e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd',
      },
      {
        path: 'model-00002-of-00002.safetensors',
        size: 1_183_919_744,
        sha256: '6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43',
      },
    ],
    result: {
      path: 'model.gguf',
      size: 1_869_434_240,
      sha256: 'bce0abe274145e6fa44f725f5876683cac6b1215070932718de5f0c6c91fc589',
    },
  },
};

/** The default until SmolLM3. */
export const EARLIER_MODEL: HubModel = {
  name: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
  revision: '31b70e2e869a7173562077fd711b654946d38674',
  format: CONVERTED_FORMAT,
  files: [
    ...SMOLLM2_TOKENIZER,
    {
      path: 'config.json',
      size: 908,
      sha256: '994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea',
    },
    {
      path: 'model.safetensors',
      size: 3_422_777_952,
      sha256: 'f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8',
    },
  ],
};

/** For tests. It knows too little to check facts. */
export const SMALL_MODEL: HubModel = {
  name: 'HuggingFaceTB/SmolLM2-135M-Instruct',
  revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
  format: CONVERTED_FORMAT,
  files: [
    ...SMOLLM2_TOKENIZER,
    {
      path: 'config.json',
      size: 861,
      sha256: '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a',
    },
    {
      path: 'model.safetensors',
      size: 269_060_552,
      sha256: '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c',
    },
  ],
};

export const PINNED_MODELS = [DEFAULT_MODEL, EARLIER_MODEL, SMALL_MODEL];

/** Offered to machines with the memory. Its name is looked up on the hub like any other, so its size is rough. */
export const STRONGER_MODEL = {
  name: 'Qwen/Qwen3-8B-GGUF:Q4_K_M',
  downloadBytes: 5.0e9,
  /** The least memory in the machine at which to offer it. */
  machineMemoryBytes: 15e9,
} as const;

/** For the processor, llama.cpp repacks most of a 4-bit file's weights into one allocation. */
export const canRunStrongerModel = (memoryBytes: number, largestAllocation: number): boolean =>
  memoryBytes >= STRONGER_MODEL.machineMemoryBytes && STRONGER_MODEL.downloadBytes < largestAllocation;
