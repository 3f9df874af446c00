// The models' wire protocols. Each turns { calls: [{ id, name, args }], text } into [stream events, plain body].

export const wires = {
  anthropic({ calls, text }, { model }, id) {
    const content = calls.length
      ? calls.map((c) => ({ type: 'tool_use', id: c.id, name: c.name, input: c.args }))
      : [{ type: 'text', text }];
    const usage = { input_tokens: 10, output_tokens: 10 };
    const message = {
      id: `msg_${id}`,
      type: 'message',
      role: 'assistant',
      model,
      content,
      usage,
      stop_reason: calls.length ? 'tool_use' : 'end_turn',
    };
    return [
      [
        { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
        ...content.flatMap((block, index) => [
          {
            type: 'content_block_start',
            index,
            content_block: block.input ? { ...block, input: {} } : { ...block, text: '' },
          },
          {
            type: 'content_block_delta',
            index,
            delta: block.input
              ? { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }
              : { type: 'text_delta', text },
          },
          { type: 'content_block_stop', index },
        ]),
        { type: 'message_delta', delta: { stop_reason: message.stop_reason }, usage },
        { type: 'message_stop' },
      ],
      message,
    ];
  },
  responses({ calls, text }, _, id) {
    const output = calls.length
      ? calls.map(({ id: call_id, name, args }) =>
          typeof args === 'string'
            ? { type: 'custom_tool_call', call_id, name, input: args }
            : { type: 'function_call', call_id, name, arguments: JSON.stringify(args) },
        )
      : [{ type: 'message', role: 'assistant', id: `msg_${id}`, content: [{ type: 'output_text', text }] }];
    const response = { id: `resp_${id}`, output, usage: { input_tokens: 10, output_tokens: 10, total_tokens: 20 } };
    return [
      [
        { type: 'response.created', response: { id: response.id } },
        ...output.map((item, output_index) => ({ type: 'response.output_item.done', output_index, item })),
        { type: 'response.completed', response },
      ],
      response,
    ];
  },
  gemini({ calls, text }) {
    const parts = calls.length ? calls.map(({ name, args }) => ({ functionCall: { name, args } })) : [{ text }];
    const body = {
      candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 10, totalTokenCount: 20 },
    };
    return [[body], body];
  },
  chat({ calls, text }, { model }, id) {
    const tool_calls = calls.map((c, index) => ({
      index,
      id: c.id,
      ...(typeof c.args === 'string'
        ? { type: 'custom', custom: { name: c.name, input: c.args } }
        : { type: 'function', function: { name: c.name, arguments: JSON.stringify(c.args) } }),
    }));
    const message = calls.length ? { role: 'assistant', tool_calls } : { role: 'assistant', content: text };
    const finish_reason = calls.length ? 'tool_calls' : 'stop';
    const head = { id: `chat_${id}`, object: 'chat.completion.chunk', created: 1, model };
    const usage = { prompt_tokens: 10, completion_tokens: 10, total_tokens: 20 };
    return [
      [
        { ...head, choices: [{ index: 0, delta: message }] },
        { ...head, usage, choices: [{ index: 0, delta: {}, finish_reason }] },
        '[DONE]',
      ],
      { ...head, object: 'chat.completion', usage, choices: [{ index: 0, message, finish_reason }] },
    ];
  },
};
