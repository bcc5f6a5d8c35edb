// Each provider's official SDK holds a conversation with the mock that the C++ tests rely on, to
// show that the mock speaks the real format.
import assert from "node:assert/strict";
import { test } from "node:test";

import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import OpenAI from "openai";

import { KEY, mockProvider } from "./mock_provider.mjs";

const schema = { type: "object", properties: { direction: { type: "string" } }, additionalProperties: false };
const calls = ["up", "left"].map((direction) => ({ tool: "move", arguments: { direction } }));
const overloaded = { status: 429, message: "slow down", headers: { "retry-after-ms": "1" } };
const script = [{ text: "Off I go.", calls }, { text: "Done." }, { text: "I wi", ending: "cut_off" }];
const directions = calls.map((call) => call.arguments);

test("Anthropic's SDK", async (t) => {
  const baseURL = await mockProvider(t, "anthropic", [overloaded, ...script]);
  const ask = (messages, apiKey = KEY) =>
    new Anthropic({ baseURL, apiKey }).messages.create({
      model: "m-1",
      max_tokens: 100,
      system: [{ type: "text", text: "Play.", cache_control: { type: "ephemeral" } }],
      tools: [{ name: "move", description: "Step", input_schema: schema }],
      messages,
    });
  const opening = { role: "user", content: "Go." };
  const first = await ask([opening]);
  const uses = first.content.filter((block) => block.type === "tool_use");
  assert.deepEqual(uses.map((use) => use.input), directions);
  assert.equal(first.stop_reason, "tool_use");
  assert.equal(first.usage.cache_read_input_tokens, 60);

  const said = { role: "assistant", content: first.content };
  const results = { role: "user", content: uses.map((use) => ({ type: "tool_result", tool_use_id: use.id, content: "ok" })) };
  await assert.rejects(ask([opening, said, opening]), /without tool_result/);
  await assert.rejects(ask([opening, { ...said, content: uses }, results]), /expected a thinking block/);
  await assert.rejects(ask([{ ...opening, content: "Changed." }, said, results]), /invalid signature/);
  await assert.rejects(ask([opening], "wrong"), Anthropic.AuthenticationError);
  assert.equal((await ask([opening, said, results])).content.at(-1).text, "Done.");
  assert.equal((await ask([opening])).stop_reason, "max_tokens");
});

test("OpenAI's SDK", async (t) => {
  const baseURL = `${await mockProvider(t, "openai", [overloaded, ...script])}/v1`;
  const ask = (messages, apiKey = KEY) =>
    new OpenAI({ baseURL, apiKey }).chat.completions.create({
      model: "m-1",
      max_completion_tokens: 100,
      tools: [{ type: "function", function: { name: "move", description: "Step", parameters: schema } }],
      messages,
    });
  const opening = { role: "user", content: "Go." };
  const first = await ask([opening]);
  const said = first.choices[0].message;
  assert.deepEqual(said.tool_calls.map((call) => JSON.parse(call.function.arguments)), directions);
  assert.equal(first.usage.prompt_tokens_details.cached_tokens, 60);

  const results = said.tool_calls.map((call) => ({ role: "tool", tool_call_id: call.id, content: "ok" }));
  await assert.rejects(ask([opening, said, results[0]]), /a tool message for each/);
  await assert.rejects(ask([opening, { ...said, reasoning_details: undefined }, ...results]), /must be sent back/);
  await assert.rejects(ask([opening], "wrong"), OpenAI.AuthenticationError);
  assert.equal((await ask([opening, said, ...results])).choices[0].message.content, "Done.");
  assert.equal((await ask([opening])).choices[0].finish_reason, "length");
});

test("Google's SDK", async (t) => {
  const baseUrl = await mockProvider(t, "gemini", script);
  const ask = (contents, { apiKey = KEY, shape = { parametersJsonSchema: schema } } = {}) =>
    new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl } }).models.generateContent({
      model: "m-1",
      contents,
      config: {
        systemInstruction: "Play.",
        maxOutputTokens: 100,
        tools: [{ functionDeclarations: [{ name: "move", description: "Step", ...shape }] }],
      },
    });
  const opening = { role: "user", parts: [{ text: "Go." }] };
  const first = await ask([opening]);
  assert.deepEqual(first.functionCalls.map((call) => call.args), directions);
  assert.equal(first.usageMetadata.cachedContentTokenCount, 60);

  const said = first.candidates[0].content;
  const unsigned = { ...said, parts: first.functionCalls.map((functionCall) => ({ functionCall })) };
  const results = { role: "user", parts: first.functionCalls.map(({ name }) => ({ functionResponse: { name, response: { output: "ok" } } })) };
  const forbidden = { parameters: { type: "object", properties: { direction: { const: "up" } } } };
  await assert.rejects(ask([opening, said, opening]), /must match the function call parts/);
  await assert.rejects(ask([opening, unsigned, results]), /thought_signature/);
  await assert.rejects(ask([opening], { shape: forbidden }), /unknown field const/);
  await assert.rejects(ask([opening], { apiKey: "wrong" }), { status: 400 });
  assert.equal((await ask([opening, said, results])).text, "Done.");
  assert.equal((await ask([opening])).candidates[0].finishReason, "MAX_TOKENS");
});
