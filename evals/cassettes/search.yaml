interactions:
- request:
    body: '{"model": "SmolLM2-1.7B-Instruct", "messages": [{"content": "Advise a search
      in a qubit lab. From the measurements so far, choose the next point to measure,
      inside the safe region. Device time is scarce: move away from what failed, and
      repeat a promising point to verify it. Stop once a verified point is good enough,
      or nothing is left to try.\nreason: one short sentence. next_point: each coordinate
      with its unit, or null to stop.", "role": "system"}, {"content": "Propose the
      next Stark drive point in the search for a pair''s siZZle gate. Seek the largest
      |zz_rate|, 500 kHz or more, with an escape below 0.01. The rate grows as amplitude^2
      * cos(phase - an unknown line phase), so two phases a quarter turn apart give
      the best one. Rate and escape both grow near the barred bands; 35 to 70 MHz
      below the lower qubit is best.\nSafe region:\nfrequency: 4.66727 GHz to 4.66786
      GHz, 4.71816 GHz to 4.77198 GHz, 4.83281 GHz to 4.8644 GHz, 4.91529 GHz to 4.95974
      GHz\namplitude: 0 to 0.8258\nphase: -6.28319 rad to 6.28319 rad\nNothing has
      been measured.\nBest verified point: none\n\nChoose measurement 1 on Q1-Q2.",
      "role": "user"}], "response_format": {"type": "json_schema", "json_schema":
      {"name": "advice", "strict": true, "schema": {"additionalProperties": false,
      "properties": {"reason": {"type": "string"}, "next_point": {"anyOf": [{"additionalProperties":
      false, "properties": {"frequency": {"title": "Frequency", "type": "string"},
      "amplitude": {"title": "Amplitude", "type": "string"}, "phase": {"title": "Phase",
      "type": "string"}}, "required": ["frequency", "amplitude", "phase"], "title":
      "Point", "type": "object"}, {"type": "null"}]}}, "required": ["reason", "next_point"],
      "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q8.gguf", "choices": [{"finish_reason":
        "stop", "index": 0, "message": {"role": "assistant", "content": "{\n  \"reason\":
        \"Propose the next Stark drive point in the search for a pair''s siZZle gate.\",\n  \"next_point\":
        {\n    \"frequency\": \"{4.66727 GHz, 4.71816 GHz, 4.83281 GHz, 4.91529 GHz}\",\n    \"amplitude\":
        \"{0, 0.8258}\",\n    \"phase\": \"{-6.28319, 6.28319}\"\n  }\n}"}}], "usage":
        {"completion_tokens": 121, "prompt_tokens": 347, "total_tokens": 468, "prompt_tokens_details":
        {"cached_tokens": 3}}}'
    headers:
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model": "SmolLM2-1.7B-Instruct", "messages": [{"content": "Advise a search
      in a qubit lab. From the measurements so far, choose the next point to measure,
      inside the safe region. Device time is scarce: move away from what failed, and
      repeat a promising point to verify it. Stop once a verified point is good enough,
      or nothing is left to try.\nreason: one short sentence. next_point: each coordinate
      with its unit, or null to stop.", "role": "system"}, {"content": "Propose the
      next Stark drive point in the search for a pair''s siZZle gate. Seek the largest
      |zz_rate|, 500 kHz or more, with an escape below 0.01. The rate grows as amplitude^2
      * cos(phase - an unknown line phase), so two phases a quarter turn apart give
      the best one. Rate and escape both grow near the barred bands; 35 to 70 MHz
      below the lower qubit is best.\nSafe region:\nfrequency: 4.66727 GHz to 4.66786
      GHz, 4.71816 GHz to 4.77198 GHz, 4.83281 GHz to 4.8644 GHz, 4.91529 GHz to 4.95974
      GHz\namplitude: 0 to 0.8258\nphase: -6.28319 rad to 6.28319 rad\nNothing has
      been measured.\nBest verified point: none\n\nChoose measurement 1 on Q1-Q2.",
      "role": "user"}, {"content": "{\n  \"reason\": \"Propose the next Stark drive
      point in the search for a pair''s siZZle gate.\",\n  \"next_point\": {\n    \"frequency\":
      \"{4.66727 GHz, 4.71816 GHz, 4.83281 GHz, 4.91529 GHz}\",\n    \"amplitude\":
      \"{0, 0.8258}\",\n    \"phase\": \"{-6.28319, 6.28319}\"\n  }\n}", "role": "assistant"},
      {"content": "That is invalid: frequency takes one number, with its unit, and
      got ''{4.66727 GHz, 4.71816 GHz, 4.83281 GHz, 4.91529 GHz}''.\nAnswer again
      in full.", "role": "user"}], "response_format": {"type": "json_schema", "json_schema":
      {"name": "advice", "strict": true, "schema": {"additionalProperties": false,
      "properties": {"reason": {"type": "string"}, "next_point": {"anyOf": [{"additionalProperties":
      false, "properties": {"frequency": {"title": "Frequency", "type": "string"},
      "amplitude": {"title": "Amplitude", "type": "string"}, "phase": {"title": "Phase",
      "type": "string"}}, "required": ["frequency", "amplitude", "phase"], "title":
      "Point", "type": "object"}, {"type": "null"}]}}, "required": ["reason", "next_point"],
      "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q8.gguf", "choices": [{"finish_reason":
        "stop", "index": 0, "message": {"role": "assistant", "content": "{\n  \"reason\":
        \"Propose the next Stark drive point in the search for a pair''s siZZle gate.\",\n  \"next_point\":
        {\n    \"frequency\": \"4.66727 GHz\",\n    \"amplitude\": \"0\",\n    \"phase\":
        \"-6.28319 rad\"\n  }\n}"}}], "usage": {"completion_tokens": 73, "prompt_tokens":
        538, "total_tokens": 611, "prompt_tokens_details": {"cached_tokens": 383}}}'
    headers:
      content-type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
