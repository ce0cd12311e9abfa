// The four wire formats of the scripted model. Each says how to stream a reply, which is a tool call or the
// word "done", and where the next request holds that call's result.

const named = (events) =>
  events.map((data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`).join('');
const unnamed = (events) => events.map((data) => `data: ${JSON.stringify(data)}\n\n`).join('');

/** Anthropic's Messages. */
export const messages = {
  stream(call) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [block, delta] = call
      ? [
          { type: 'tool_use', id: call.id, name: call.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text: 'done' },
        ];
    const message = {
      id: `msg_${crypto.randomUUID()}`,
      type: 'message',
      role: 'assistant',
      model: 'scripted',
    };
    return named([
      { type: 'message_start', message: { ...message, content: [], usage } },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ]);
  },
  resultIn: (request, id) =>
    request.messages.flatMap(({ content }) => content).find((block) => block.tool_use_id === id)?.content,
};

/** OpenAI's Responses. A call whose input is a string is one of a freeform tool. */
export const responses = {
  stream(call) {
    const id = `resp_${crypto.randomUUID()}`;
    let item = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'done' }] };
    if (call) {
      const common = { call_id: call.id, name: call.tool, namespace: call.namespace };
      item =
        typeof call.input === 'string'
          ? { type: 'custom_tool_call', ...common, input: call.input }
          : { type: 'function_call', ...common, arguments: JSON.stringify(call.input) };
    }
    return named([
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      {
        type: 'response.completed',
        response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } },
      },
    ]);
  },
  resultIn: (request, id) => request.input.find((item) => item.call_id === id && 'output' in item)?.output,
};

/** Google's streamGenerateContent. */
export const generateContent = {
  stream(call) {
    const part = call
      ? { functionCall: { id: call.id, name: call.tool, args: call.input } }
      : { text: 'done' };
    return unnamed([{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }]);
  },
  resultIn: (request, id) =>
    request.contents.flatMap(({ parts }) => parts).find((part) => part.functionResponse?.id?.endsWith(id))
      ?.functionResponse.response,
};

/** OpenAI's chat completions. */
export const chatCompletions = {
  stream(call) {
    const invoked = call && { name: call.tool, arguments: JSON.stringify(call.input) };
    const delta = call
      ? { role: 'assistant', tool_calls: [{ index: 0, id: call.id, type: 'function', function: invoked }] }
      : { role: 'assistant', content: 'done' };
    const choices = [
      { index: 0, delta },
      { index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' },
    ];
    return `${unnamed(choices.map((choice) => ({ id: 'chat', choices: [choice] })))}data: [DONE]\n\n`;
  },
  resultIn: (request, id) => request.messages.find((message) => message.tool_call_id === id)?.content,
};
