import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { createServiceModel, type ServiceSettings } from '../../src/models/services/service-model.js';
import { MaieuticError } from '../../src/core/errors.js';
import { beliefPrompt, negationPrompt } from '../../src/reasoning/tree/prompts.js';
import { never } from '../fakes.js';
import { startStandIn, type Handler } from './stand-in.js';

export const KEY = 'sk-test-0123456789abcdef';
export const FISH = beliefPrompt('Whales are fish.');

/** A stand-in that closes with the test, and a model that reaches it whatever `baseUrl` says. */
export async function serve(
  t: TestContext,
  handle: Handler,
  settings: Partial<ServiceSettings> = {},
  documents?: Record<string, unknown>,
) {
  const standIn = await startStandIn(handle, documents);
  t.after(() => standIn.close());
  const { baseUrl, fetch } = standIn;
  const model = createServiceModel({ baseUrl, fetch, model: 'm', apiKey: KEY, ...settings });
  return {
    ...standIn,
    model,
    judge: (signal = never) => model.judge(FISH, signal),
    write: (text = 'Whales are fish.', signal = never) =>
      model.write({ prompt: negationPrompt(text), maxTokens: 40, temperature: 1, seed: 7 }, signal),
  };
}

/** Also holds every message to the rule that it never shows the key. */
export async function failsWith(request: Promise<unknown>, code: string, message: RegExp): Promise<void> {
  await assert.rejects(request, (error) => {
    assert.ok(error instanceof MaieuticError, String(error));
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    assert.ok(!error.message.includes(KEY.slice(0, 10)), error.message);
    return true;
  });
}

export function assertClose(actual: number | null, expected: number): void {
  assert.ok(actual !== null && Math.abs(actual - expected) < 1e-7, `${actual} is not ${expected}`);
}

/** Sets variables of the environment for one test. */
export function setEnv(t: TestContext, variables: Record<string, string>): void {
  const before = { ...process.env };
  Object.assign(process.env, variables);
  t.after(() => {
    for (const name of Object.keys(variables)) delete process.env[name];
    Object.assign(process.env, before);
  });
}
