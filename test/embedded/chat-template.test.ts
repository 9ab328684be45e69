import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createChatFrame } from '../../src/models/embedded/chat-template.js';

const PROMPT = { instruction: 'Echo.', examples: [{ input: 'a', output: 'A' }], input: '{{ unused }}' };
const frame = (template: string | undefined) => createChatFrame(template, 'tiny', { bos_token: '^' })(PROMPT);
const each = (body: string): string => `{% for m in messages %}${body}{% endfor %}`;
const TURN = '[{{ m.role }}]{{ m.content | trim }};';
const FOLDED = '[user]Echo.\n\na;[assistant]A;[user]';
const PLAIN = '[system]Echo.;[user]a;[assistant]A;[user]';

for (const [kind, template, before, after] of [
  [
    'has a start token',
    `{{ bos_token }}${each(TURN)}{% if add_generation_prompt %}>{% endif %}`,
    `^${PLAIN}`,
    ';>',
  ],
  [
    'refuses a system turn',
    each(`{% if m.role == 'system' %}{{ raise_exception('no') }}{% endif %}${TURN}`),
    FOLDED,
    ';',
  ],
  ['drops the system turn', each(`{% if m.role != 'system' %}${TURN}{% endif %}`), FOLDED, ';'],
  ['can skip thinking', `${each(TURN)}{% if enable_thinking is false %}<skip>{% endif %}`, PLAIN, ';<skip>'],
  [
    'has channels',
    `{# <|channel|>final<|message|> #}${each(TURN)}<|start|>assistant`,
    PLAIN,
    ';<|start|>assistant<|channel|>final<|message|>',
  ],
  ['always starts to think', `${each(TURN)}<think>`, PLAIN, ';<think>\n</think>\n\n'],
]) {
  test(`frames the input for a template that ${kind}`, () =>
    assert.deepEqual(frame(template), { before, after }));
}

test("SmolLM3's examples are a list in one turn, and its date and preamble are never written", () => {
  const template =
    "{% if '/system_override' not in messages[0].content %}Today{% endif %}" +
    each(
      "{{ '<|im_start|>' + m.role + '\\n' + m.content.replace('/system_override', '') + '<|im_end|>\\n' }}",
    ) +
    '>';
  assert.deepEqual(frame(template), {
    before: '<|im_start|>user\nEcho.<|im_end|>\n>a\nA\n\n',
    inputEnd: '\n',
    after: '',
  });
  assert.deepEqual(createChatFrame(template, 'tiny', {})({ ...PROMPT, examples: [] }), {
    before: '<|im_start|>system\nEcho.<|im_end|>\n<|im_start|>user\n',
    after: '<|im_end|>\n>',
  });
});

for (const template of [undefined, '{% if %}', 'no messages']) {
  test(`refuses the template ${template}`, () => {
    assert.throws(() => frame(template), {
      code: 'bad-model',
      message: /^tiny has .*chat template.*Choose/s,
    });
  });
}
