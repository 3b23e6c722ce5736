interactions:
- request:
    body: '{"model": "SmolLM2-1.7B-Instruct", "messages": [{"content": "Split a qubit
      lab''s procedure into stages, numbered from 1, with one action each. Drop and
      add nothing.\nstep: the written step that it comes from.\ninstruction: the author''s
      words, with all values, qubits and `variables`, without rules.\nretries: attempts
      after the first; null if unsaid; 0 if a failure leads on directly.\non_success,
      on_failure: \"next\" and \"failed\" if unsaid.\nbranches: jumps on a condition
      such as \"T1 < 50 us\" or \"the fringes beat\" (null: always), tried first.\nsuccess_requires:
      the thresholds of the Results section.\nExample: \"1. Run an echo on Q7 to 80
      us. Retry 4 times.\" gives {\"stages\":[{\"step\":1,\"instruction\":\"Run an
      echo on Q7 to 80 us\",\"retries\":4,\"on_success\":\"next\",\"on_failure\":\"failed\",\"branches\":[],\"ask_person_first\":false,\"do_not_store\":false}],\"success_requires\":[]}",
      "role": "system"}, {"content": "Steps:\n1. Run a Ramsey experiment on `dut`
      with offset 5 MHz, stop at 1 us. Retry 3 times.\n2. Run a Rabi experiment on
      `dut` with 500 shots.\n3. Measure T1 on `dut` with 41 points.", "role": "user"}],
      "response_format": {"type": "json_schema", "json_schema": {"name": "plan", "strict":
      true, "schema": {"additionalProperties": false, "properties": {"stages": {"items":
      {"additionalProperties": false, "properties": {"step": {"type": "integer"},
      "instruction": {"type": "string"}, "retries": {"anyOf": [{"type": "integer"},
      {"type": "null"}]}, "on_success": {"anyOf": [{"enum": ["next", "complete", "failed"],
      "type": "string"}, {"type": "integer"}]}, "on_failure": {"anyOf": [{"enum":
      ["next", "complete", "failed"], "type": "string"}, {"type": "integer"}]}, "branches":
      {"items": {"additionalProperties": false, "properties": {"condition": {"anyOf":
      [{"type": "string"}, {"type": "null"}]}, "after": {"enum": ["success", "failure",
      "any"], "type": "string"}, "go_to": {"anyOf": [{"enum": ["next", "complete",
      "failed"], "type": "string"}, {"type": "integer"}]}, "max_times": {"anyOf":
      [{"type": "integer"}, {"type": "null"}]}}, "required": ["condition", "after",
      "go_to", "max_times"], "type": "object"}, "type": "array"}, "ask_person_first":
      {"type": "boolean"}, "do_not_store": {"type": "boolean"}}, "required": ["step",
      "instruction", "retries", "on_success", "on_failure", "branches", "ask_person_first",
      "do_not_store"], "type": "object"}, "type": "array"}, "success_requires": {"items":
      {"type": "string"}, "type": "array"}}, "required": ["stages", "success_requires"],
      "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q8.gguf", "choices": [{"finish_reason":
        "stop", "index": 0, "message": {"role": "assistant", "content": "{\n  \"stages\":
        [\n    {\n      \"step\": 1,\n      \"instruction\": \"Run a Ramsey experiment
        on dut with offset 5 MHz, stop at 1 us. Retry 3 times.\",\n      \"retries\":
        3,\n      \"on_success\": \"next\",\n      \"on_failure\": \"failed\",\n      \"branches\":
        [],\n      \"ask_person_first\": false,\n      \"do_not_store\": false\n    },\n    {\n      \"step\":
        2,\n      \"instruction\": \"Run a Rabi experiment on dut with 500 shots.\",\n      \"retries\":
        0,\n      \"on_success\": \"next\",\n      \"on_failure\": \"failed\",\n      \"branches\":
        [],\n      \"ask_person_first\": false,\n      \"do_not_store\": false\n    },\n    {\n      \"step\":
        3,\n      \"instruction\": \"Measure T1 on dut with 41 points.\",\n      \"retries\":
        0,\n      \"on_success\": \"next\",\n      \"on_failure\": \"failed\",\n      \"branches\":
        [],\n      \"ask_person_first\": false,\n      \"do_not_store\": false\n    }\n  ],\n  \"success_requires\":
        [\n    \"next\"\n  ]\n}"}}], "usage": {"completion_tokens": 276, "prompt_tokens":
        324, "total_tokens": 600, "prompt_tokens_details": {"cached_tokens": 0}}}'
    headers:
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model": "SmolLM2-1.7B-Instruct", "messages": [{"content": "Turn a qubit
      lab''s instruction into one call of a listed experiment or procedure. Heed each
      procedure''s background. Choose \"none\" unless one call does all that is asked.\nqubits:
      copy them as written, such as \"Q1\", \"Q1-Q2\", \"`dut`\" or \"all qubits\";
      control first.\narguments: only those that the instruction sets, each value
      as written, with its unit. Add no defaults.\nExample: \"Echo on Q7 out to 80us,
      200 shots\" gives {\"experiment_or_procedure\":\"echo\",\"qubits\":[\"Q7\"],\"arguments\":[{\"value\":\"80us\",\"name\":\"stop\"},{\"value\":\"200\",\"name\":\"shots\"}]},
      and \"Run an echo\" has no qubits and no arguments: [].", "role": "system"},
      {"content": "Experiment \"ramsey\": Calibrate the qubit frequency from Ramsey
      fringes, and measure the dephasing time T2* (T2 star). Arguments: shots: how
      many times each sequence is played and averaged; start [s]: where the sweep
      starts; stop [s]: where the sweep stops; step [s]: the distance between points
      of the sweep; points: how many points the sweep has; offset [Hz]: how far the
      drive is moved from the stored frequency, on purpose\nExperiment \"time_rabi\":
      Measure the Rabi rate at one fixed drive amplitude, by sweeping the pulse duration
      (length Rabi). Arguments: shots; start [s]; stop [s]; step [s]; points; amplitude:
      the fixed amplitude of the drive pulse\nProcedure \"Bring up `dut` from scratch\":
      The first calibration of a cold qubit, such as a new chip or one after a cooldown,
      of which only design values are known. It finds the resonator and the qubit
      by spectroscopy, sets up the readout and tunes the gates. It should not be used
      for a qubit that already works and has only drifted.\nProcedure \"Make a GHZ
      state on `duts`\": Use it to prepare, create or generate a three-qubit GHZ state
      on a chain whose parameters have drifted. It calibrates each qubit, then a CZ
      gate on both pairs. It should not be used for tomography alone.\nNumbers to
      place: 5 MHz, 1 us\n\nInstruction: Run a Ramsey experiment on `dut` with offset
      5 MHz, stop at 1 us", "role": "user"}], "response_format": {"type": "json_schema",
      "json_schema": {"name": "translation", "strict": true, "schema": {"additionalProperties":
      false, "properties": {"experiment_or_procedure": {"enum": ["ramsey", "time_rabi",
      "Bring up `dut` from scratch", "Make a GHZ state on `duts`", "none"], "type":
      "string"}, "qubits": {"items": {"type": "string"}, "type": "array"}, "arguments":
      {"items": {"additionalProperties": false, "properties": {"value": {"anyOf":
      [{"type": "string"}, {"type": "null"}]}, "name": {"enum": ["shots", "start",
      "stop", "step", "points", "offset", "amplitude", "dut", "duts"], "type": "string"}},
      "required": ["value", "name"], "type": "object"}, "type": "array"}}, "required":
      ["experiment_or_procedure", "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q8.gguf", "choices": [{"finish_reason":
        "stop", "index": 0, "message": {"role": "assistant", "content": "{\"experiment_or_procedure\":\"ramsey\",\"qubits\":[\"dut\"],\"arguments\":[{\"value\":\"5MHz\",\"name\":\"offset\"},{\"value\":\"1us\",\"name\":\"stop\"}]}"}}],
        "usage": {"completion_tokens": 44, "prompt_tokens": 534, "total_tokens": 578,
        "prompt_tokens_details": {"cached_tokens": 0}}}'
    headers:
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model": "SmolLM2-1.7B-Instruct", "messages": [{"content": "Turn a qubit
      lab''s instruction into one call of a listed experiment or procedure. Heed each
      procedure''s background. Choose \"none\" unless one call does all that is asked.\nqubits:
      copy them as written, such as \"Q1\", \"Q1-Q2\", \"`dut`\" or \"all qubits\";
      control first.\narguments: only those that the instruction sets, each value
      as written, with its unit. Add no defaults.\nExample: \"Echo on Q7 out to 80us,
      200 shots\" gives {\"experiment_or_procedure\":\"echo\",\"qubits\":[\"Q7\"],\"arguments\":[{\"value\":\"80us\",\"name\":\"stop\"},{\"value\":\"200\",\"name\":\"shots\"}]},
      and \"Run an echo\" has no qubits and no arguments: [].", "role": "system"},
      {"content": "Experiment \"rabi\": Find the pi pulse amplitude from Rabi oscillations,
      by sweeping the drive amplitude (power Rabi). Arguments: shots: how many times
      each sequence is played and averaged; start: where the sweep starts; stop: where
      the sweep stops; step: the distance between points of the sweep; points: how
      many points the sweep has\nExperiment \"time_rabi\": Measure the Rabi rate at
      one fixed drive amplitude, by sweeping the pulse duration (length Rabi). Arguments:
      shots; start [s]; stop [s]; step [s]; points; amplitude: the fixed amplitude
      of the drive pulse\nProcedure \"Bring up `dut` from scratch\": The first calibration
      of a cold qubit, such as a new chip or one after a cooldown, of which only design
      values are known. It finds the resonator and the qubit by spectroscopy, sets
      up the readout and tunes the gates. It should not be used for a qubit that already
      works and has only drifted.\nProcedure \"Fully calibrate `dut`\": The complete
      single-qubit tune-up: frequency, amplitude and DRAG, graded by randomized benchmarking.
      The coherence times are measured too, so that the benchmark can tell whether
      the gates are as good as they allow. It should not be used to calibrate only
      one aspect of a qubit, such as its frequency or amplitude.\nNumbers to place:
      500\n\nInstruction: Run a Rabi experiment on `dut` with 500 shots", "role":
      "user"}], "response_format": {"type": "json_schema", "json_schema": {"name":
      "translation", "strict": true, "schema": {"additionalProperties": false, "properties":
      {"experiment_or_procedure": {"enum": ["rabi", "time_rabi", "Bring up `dut` from
      scratch", "Fully calibrate `dut`", "none"], "type": "string"}, "qubits": {"items":
      {"type": "string"}, "type": "array"}, "arguments": {"items": {"additionalProperties":
      false, "properties": {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]},
      "name": {"enum": ["shots", "start", "stop", "step", "points", "amplitude", "dut"],
      "type": "string"}}, "required": ["value", "name"], "type": "object"}, "type":
      "array"}}, "required": ["experiment_or_procedure", "qubits", "arguments"], "type":
      "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q8.gguf", "choices": [{"finish_reason":
        "stop", "index": 0, "message": {"role": "assistant", "content": "{\"experiment_or_procedure\":\"rabi\",\"qubits\":[\"dut\"],\"arguments\":[{\"value\":\"500\",\"name\":\"shots\"}]}"}}],
        "usage": {"completion_tokens": 35, "prompt_tokens": 513, "total_tokens": 548,
        "prompt_tokens_details": {"cached_tokens": 189}}}'
    headers:
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model": "SmolLM2-1.7B-Instruct", "messages": [{"content": "Turn a qubit
      lab''s instruction into one call of a listed experiment or procedure. Heed each
      procedure''s background. Choose \"none\" unless one call does all that is asked.\nqubits:
      copy them as written, such as \"Q1\", \"Q1-Q2\", \"`dut`\" or \"all qubits\";
      control first.\narguments: only those that the instruction sets, each value
      as written, with its unit. Add no defaults.\nExample: \"Echo on Q7 out to 80us,
      200 shots\" gives {\"experiment_or_procedure\":\"echo\",\"qubits\":[\"Q7\"],\"arguments\":[{\"value\":\"80us\",\"name\":\"stop\"},{\"value\":\"200\",\"name\":\"shots\"}]},
      and \"Run an echo\" has no qubits and no arguments: [].", "role": "system"},
      {"content": "Experiment \"echo\": Measure the Hahn spin echo coherence time
      T2, with slow frequency noise refocused. Arguments: shots: how many times each
      sequence is played and averaged; start [s]: where the sweep starts; stop [s]:
      where the sweep stops; step [s]: the distance between points of the sweep; points:
      how many points the sweep has\nExperiment \"t1\": Measure how fast a qubit relaxes
      from 1 to 0: its energy relaxation time, or lifetime, T1. Arguments: shots;
      start [s]; stop [s]; step [s]; points\nProcedure \"Fully calibrate `dut`\":
      The complete single-qubit tune-up: frequency, amplitude and DRAG, graded by
      randomized benchmarking. The coherence times are measured too, so that the benchmark
      can tell whether the gates are as good as they allow. It should not be used
      to calibrate only one aspect of a qubit, such as its frequency or amplitude.\nProcedure
      \"Run the daily check on `dut`\": A quick routine health check of qubits that
      have been calibrated before, for every morning or night. It looks for drift
      with few shots, and recalibrates only the qubits that have drifted. Also called
      the daily calibration, morning check, morning calibration, nightly check, health
      check or drift check. It should not be used to measure one quantity, or to calibrate
      every qubit whatever its state.\nNumbers to place: 41\n\nInstruction: Measure
      T1 on `dut` with 41 points", "role": "user"}], "response_format": {"type": "json_schema",
      "json_schema": {"name": "translation", "strict": true, "schema": {"additionalProperties":
      false, "properties": {"experiment_or_procedure": {"enum": ["t1", "echo", "Run
      the daily check on `dut`", "Fully calibrate `dut`", "none"], "type": "string"},
      "qubits": {"items": {"type": "string"}, "type": "array"}, "arguments": {"items":
      {"additionalProperties": false, "properties": {"value": {"anyOf": [{"type":
      "string"}, {"type": "null"}]}, "name": {"enum": ["shots", "start", "stop", "step",
      "points", "dut"], "type": "string"}}, "required": ["value", "name"], "type":
      "object"}, "type": "array"}}, "required": ["experiment_or_procedure", "qubits",
      "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q8.gguf", "choices": [{"finish_reason":
        "stop", "index": 0, "message": {"role": "assistant", "content": "{\"experiment_or_procedure\":\"t1\",\"qubits\":[\"dut\"],\"arguments\":[{\"value\":\"41\",\"name\":\"points\"}]}"}}],
        "usage": {"completion_tokens": 34, "prompt_tokens": 519, "total_tokens": 553,
        "prompt_tokens_details": {"cached_tokens": 189}}}'
    headers:
      content-type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
