interactions:
- request:
    body: '{"model": "SmolLM2-1.7B-Instruct", "messages": [{"content": "Turn a qubit
      lab''s instruction into one call of a listed experiment or procedure. Heed each
      procedure''s background. Choose \"none\" unless one call does all that is asked.\nqubits:
      copy them as written, such as \"Q1\", \"Q1-Q2\", \"`dut`\" or \"all qubits\";
      control first.\narguments: only those that the instruction sets, each value
      as written, with its unit. Add no defaults.\nExample: \"Echo on Q7 out to 80us,
      200 shots\" gives {\"experiment_or_procedure\":\"echo\",\"qubits\":[\"Q7\"],\"arguments\":[{\"value\":\"80us\",\"name\":\"stop\"},{\"value\":\"200\",\"name\":\"shots\"}]},
      and \"Run an echo\" has no qubits and no arguments: [].", "role": "system"},
      {"content": "Experiment \"qubit_spectroscopy\": Find a qubit''s 0-1 transition
      frequency roughly, by two-tone spectroscopy. Arguments: shots: how many times
      each sequence is played and averaged; start [Hz]: where the sweep starts; stop
      [Hz]: where the sweep stops; step [Hz]: the distance between points of the sweep;
      points: how many points the sweep has; center [Hz]: the frequency in the middle
      of the sweep; span [Hz]: the whole width of the sweep; amplitude: amplitude
      of the drive tone; duration [s]: how long the drive tone lasts\nExperiment \"resonator_spectroscopy\":
      Find the readout resonator''s frequency and linewidth, by sweeping the frequency
      of the readout tone. Arguments: shots; start [Hz]; stop [Hz]; step [Hz]; points;
      center [Hz]; span [Hz]; amplitude: amplitude of the readout tone\nProcedure
      \"Calibrate a CZ gate on `duts`\": Finds, tunes and stores the two-qubit entangling
      gate of a coupled pair: a controlled-Z made with siZZle Stark tones. Both qubits
      must be calibrated already.\nProcedure \"Fully calibrate `dut`\": The complete
      single-qubit tune-up: frequency, amplitude and DRAG, graded by randomized benchmarking.
      The coherence times are measured too, so that the benchmark can tell whether
      the gates are as good as they allow. It should not be used to calibrate only
      one aspect of a qubit, such as its frequency or amplitude.\nNumbers to place:
      none\n\nInstruction: two-tone on q2", "role": "user"}], "response_format": {"type":
      "json_schema", "json_schema": {"name": "translation", "strict": true, "schema":
      {"additionalProperties": false, "properties": {"experiment_or_procedure": {"enum":
      ["qubit_spectroscopy", "resonator_spectroscopy", "Calibrate a CZ gate on `duts`",
      "Fully calibrate `dut`", "none"], "type": "string"}, "qubits": {"items": {"type":
      "string"}, "type": "array"}, "arguments": {"items": {"additionalProperties":
      false, "properties": {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]},
      "name": {"enum": ["shots", "start", "stop", "step", "points", "center", "span",
      "amplitude", "duration", "duts", "dut"], "type": "string"}}, "required": ["value",
      "name"], "type": "object"}, "maxItems": 11, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\"experiment_or_procedure\":\"qubit_spectroscopy\",\"qubits\":[\"Q2\"],\"arguments\":[{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"}]}"}}],
        "usage": {"completion_tokens": 170, "prompt_tokens": 534, "total_tokens":
        704, "prompt_tokens_details": {"cached_tokens": 0}}}'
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
      {"content": "Experiment \"qubit_spectroscopy\": Find a qubit''s 0-1 transition
      frequency roughly, by two-tone spectroscopy. Arguments: shots: how many times
      each sequence is played and averaged; start [Hz]: where the sweep starts; stop
      [Hz]: where the sweep stops; step [Hz]: the distance between points of the sweep;
      points: how many points the sweep has; center [Hz]: the frequency in the middle
      of the sweep; span [Hz]: the whole width of the sweep; amplitude: amplitude
      of the drive tone; duration [s]: how long the drive tone lasts\nExperiment \"resonator_spectroscopy\":
      Find the readout resonator''s frequency and linewidth, by sweeping the frequency
      of the readout tone. Arguments: shots; start [Hz]; stop [Hz]; step [Hz]; points;
      center [Hz]; span [Hz]; amplitude: amplitude of the readout tone\nProcedure
      \"Calibrate a CZ gate on `duts`\": Finds, tunes and stores the two-qubit entangling
      gate of a coupled pair: a controlled-Z made with siZZle Stark tones. Both qubits
      must be calibrated already.\nProcedure \"Fully calibrate `dut`\": The complete
      single-qubit tune-up: frequency, amplitude and DRAG, graded by randomized benchmarking.
      The coherence times are measured too, so that the benchmark can tell whether
      the gates are as good as they allow. It should not be used to calibrate only
      one aspect of a qubit, such as its frequency or amplitude.\nNumbers to place:
      none\n\nInstruction: two-tone on q2", "role": "user"}, {"content": "{\"experiment_or_procedure\":\"qubit_spectroscopy\",\"qubits\":[\"Q2\"],\"arguments\":[{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"}]}",
      "role": "assistant"}, {"content": "That is invalid: Not in the text: shots 10000.
      Set only what it says, with its unit.\nAnswer again in full.", "role": "user"}],
      "response_format": {"type": "json_schema", "json_schema": {"name": "translation",
      "strict": true, "schema": {"additionalProperties": false, "properties": {"experiment_or_procedure":
      {"enum": ["qubit_spectroscopy", "resonator_spectroscopy", "Calibrate a CZ gate
      on `duts`", "Fully calibrate `dut`", "none"], "type": "string"}, "qubits": {"items":
      {"type": "string"}, "type": "array"}, "arguments": {"items": {"additionalProperties":
      false, "properties": {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]},
      "name": {"enum": ["shots", "start", "stop", "step", "points", "center", "span",
      "amplitude", "duration", "duts", "dut"], "type": "string"}}, "required": ["value",
      "name"], "type": "object"}, "maxItems": 11, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\"experiment_or_procedure\":\"qubit_spectroscopy\",\"qubits\":[\"Q2\"],\"arguments\":[{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"},{\"value\":\"10000\",\"name\":\"shots\"}]}"}}],
        "usage": {"completion_tokens": 170, "prompt_tokens": 747, "total_tokens":
        917, "prompt_tokens_details": {"cached_tokens": 703}}}'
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
      the fixed amplitude of the drive pulse\nProcedure \"Fully calibrate `dut`\":
      The complete single-qubit tune-up: frequency, amplitude and DRAG, graded by
      randomized benchmarking. The coherence times are measured too, so that the benchmark
      can tell whether the gates are as good as they allow. It should not be used
      to calibrate only one aspect of a qubit, such as its frequency or amplitude.\nProcedure
      \"Run the daily check on `dut`\": A quick routine health check of qubits that
      have been calibrated before, for every morning or night. It looks for drift
      with few shots, and recalibrates only the qubits that have drifted. Also called
      the daily calibration, morning check, morning calibration, nightly check, health
      check or drift check. It should not be used to measure one quantity, or to calibrate
      every qubit whatever its state.\nNumbers to place: 0.5 us\n\nInstruction: Sweep
      the pulse duration on Q2 up to 0.5 us", "role": "user"}], "response_format":
      {"type": "json_schema", "json_schema": {"name": "translation", "strict": true,
      "schema": {"additionalProperties": false, "properties": {"experiment_or_procedure":
      {"enum": ["time_rabi", "ramsey", "Run the daily check on `dut`", "Fully calibrate
      `dut`", "none"], "type": "string"}, "qubits": {"items": {"type": "string"},
      "type": "array"}, "arguments": {"items": {"additionalProperties": false, "properties":
      {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]}, "name": {"enum":
      ["shots", "start", "stop", "step", "points", "amplitude", "offset", "dut"],
      "type": "string"}}, "required": ["value", "name"], "type": "object"}, "maxItems":
      8, "type": "array"}}, "required": ["experiment_or_procedure", "qubits", "arguments"],
      "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"time_rabi\",\n  \"qubits\": [\"Q2\"],\n  \"arguments\":
        [\n    {\"value\": \"0.5 us\", \"name\": \"points\"}\n  ]\n}"}}], "usage":
        {"completion_tokens": 53, "prompt_tokens": 559, "total_tokens": 612, "prompt_tokens_details":
        {"cached_tokens": 189}}}'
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
      the fixed amplitude of the drive pulse\nProcedure \"Fully calibrate `dut`\":
      The complete single-qubit tune-up: frequency, amplitude and DRAG, graded by
      randomized benchmarking. The coherence times are measured too, so that the benchmark
      can tell whether the gates are as good as they allow. It should not be used
      to calibrate only one aspect of a qubit, such as its frequency or amplitude.\nProcedure
      \"Run the daily check on `dut`\": A quick routine health check of qubits that
      have been calibrated before, for every morning or night. It looks for drift
      with few shots, and recalibrates only the qubits that have drifted. Also called
      the daily calibration, morning check, morning calibration, nightly check, health
      check or drift check. It should not be used to measure one quantity, or to calibrate
      every qubit whatever its state.\nNumbers to place: 0.5 us\n\nInstruction: Sweep
      the pulse duration on Q2 up to 0.5 us", "role": "user"}, {"content": "{\n  \"experiment_or_procedure\":
      \"time_rabi\",\n  \"qubits\": [\"Q2\"],\n  \"arguments\": [\n    {\"value\":
      \"0.5 us\", \"name\": \"points\"}\n  ]\n}", "role": "assistant"}, {"content":
      "That is invalid: points: Expected a plain number or a percentage, not a value
      in us.\nAnswer again in full.", "role": "user"}], "response_format": {"type":
      "json_schema", "json_schema": {"name": "translation", "strict": true, "schema":
      {"additionalProperties": false, "properties": {"experiment_or_procedure": {"enum":
      ["time_rabi", "ramsey", "Run the daily check on `dut`", "Fully calibrate `dut`",
      "none"], "type": "string"}, "qubits": {"items": {"type": "string"}, "type":
      "array"}, "arguments": {"items": {"additionalProperties": false, "properties":
      {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]}, "name": {"enum":
      ["shots", "start", "stop", "step", "points", "amplitude", "offset", "dut"],
      "type": "string"}}, "required": ["value", "name"], "type": "object"}, "maxItems":
      8, "type": "array"}}, "required": ["experiment_or_procedure", "qubits", "arguments"],
      "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"time_rabi\",\n  \"qubits\": [\"Q2\"],\n  \"arguments\":
        [\n    {\"value\": \"0.5\", \"name\": \"points\"}\n  ]\n}"}}], "usage": {"completion_tokens":
        50, "prompt_tokens": 647, "total_tokens": 697, "prompt_tokens_details": {"cached_tokens":
        603}}}'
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
      {"content": "Experiment \"pingpong\": Fine-tune the pi pulse amplitude by error
      amplification, with repeated pairs of pi pulses. Arguments: shots: how many
      times each sequence is played and averaged; start: where the sweep starts; stop:
      where the sweep stops; step: the distance between points of the sweep; points:
      how many points the sweep has; max_pairs: the largest number of pairs of pi
      pulses\nExperiment \"process_tomography\": Reconstruct what a one- or two-qubit
      gate does, and compare it with the ideal gate. Arguments: shots; gate in words:
      the gate; a CNOT''s control is the first qubit; circuit in words: several gates,
      or a rotation, taken as one process; mitigation [true|false]: whether the readout
      error is measured and corrected\nProcedure \"Bring up `dut` from scratch\":
      The first calibration of a cold qubit, such as a new chip or one after a cooldown,
      of which only design values are known. It finds the resonator and the qubit
      by spectroscopy, sets up the readout and tunes the gates. It should not be used
      for a qubit that already works and has only drifted.\nProcedure \"Fully calibrate
      `dut`\": The complete single-qubit tune-up: frequency, amplitude and DRAG, graded
      by randomized benchmarking. The coherence times are measured too, so that the
      benchmark can tell whether the gates are as good as they allow. It should not
      be used to calibrate only one aspect of a qubit, such as its frequency or amplitude.\nNumbers
      to place: 800\n\nInstruction: run pingpong on Q1 and Q2, shots=800", "role":
      "user"}], "response_format": {"type": "json_schema", "json_schema": {"name":
      "translation", "strict": true, "schema": {"additionalProperties": false, "properties":
      {"experiment_or_procedure": {"enum": ["pingpong", "process_tomography", "Bring
      up `dut` from scratch", "Fully calibrate `dut`", "none"], "type": "string"},
      "qubits": {"items": {"type": "string"}, "type": "array"}, "arguments": {"items":
      {"additionalProperties": false, "properties": {"value": {"anyOf": [{"type":
      "string"}, {"type": "null"}]}, "name": {"enum": ["shots", "start", "stop", "step",
      "points", "max_pairs", "gate", "circuit", "mitigation", "dut"], "type": "string"}},
      "required": ["value", "name"], "type": "object"}, "maxItems": 10, "type": "array"}},
      "required": ["experiment_or_procedure", "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"pingpong\",\n  \"qubits\": [\"Q1\", \"Q2\"],\n  \"arguments\":
        [\n    {\"value\": \"800\", \"name\": \"shots\"},\n    {\"value\": \"0\",
        \"name\": \"start\"},\n    {\"value\": \"0\", \"name\": \"stop\"},\n    {\"value\":
        \"0\", \"name\": \"step\"},\n    {\"value\": \"0\", \"name\": \"points\"},\n    {\"value\":
        \"0\", \"name\": \"max_pairs\"}\n  ]\n}"}}], "usage": {"completion_tokens":
        120, "prompt_tokens": 552, "total_tokens": 672, "prompt_tokens_details": {"cached_tokens":
        189}}}'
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
      {"content": "Experiment \"pingpong\": Fine-tune the pi pulse amplitude by error
      amplification, with repeated pairs of pi pulses. Arguments: shots: how many
      times each sequence is played and averaged; start: where the sweep starts; stop:
      where the sweep stops; step: the distance between points of the sweep; points:
      how many points the sweep has; max_pairs: the largest number of pairs of pi
      pulses\nExperiment \"process_tomography\": Reconstruct what a one- or two-qubit
      gate does, and compare it with the ideal gate. Arguments: shots; gate in words:
      the gate; a CNOT''s control is the first qubit; circuit in words: several gates,
      or a rotation, taken as one process; mitigation [true|false]: whether the readout
      error is measured and corrected\nProcedure \"Bring up `dut` from scratch\":
      The first calibration of a cold qubit, such as a new chip or one after a cooldown,
      of which only design values are known. It finds the resonator and the qubit
      by spectroscopy, sets up the readout and tunes the gates. It should not be used
      for a qubit that already works and has only drifted.\nProcedure \"Fully calibrate
      `dut`\": The complete single-qubit tune-up: frequency, amplitude and DRAG, graded
      by randomized benchmarking. The coherence times are measured too, so that the
      benchmark can tell whether the gates are as good as they allow. It should not
      be used to calibrate only one aspect of a qubit, such as its frequency or amplitude.\nNumbers
      to place: 800\n\nInstruction: run pingpong on Q1 and Q2, shots=800", "role":
      "user"}, {"content": "{\n  \"experiment_or_procedure\": \"pingpong\",\n  \"qubits\":
      [\"Q1\", \"Q2\"],\n  \"arguments\": [\n    {\"value\": \"800\", \"name\": \"shots\"},\n    {\"value\":
      \"0\", \"name\": \"start\"},\n    {\"value\": \"0\", \"name\": \"stop\"},\n    {\"value\":
      \"0\", \"name\": \"step\"},\n    {\"value\": \"0\", \"name\": \"points\"},\n    {\"value\":
      \"0\", \"name\": \"max_pairs\"}\n  ]\n}", "role": "assistant"}, {"content":
      "That is invalid: Not in the text: start 0, stop 0, step 0, points 0, max_pairs
      0. Set only what it says, with its unit.\nAnswer again in full.", "role": "user"}],
      "response_format": {"type": "json_schema", "json_schema": {"name": "translation",
      "strict": true, "schema": {"additionalProperties": false, "properties": {"experiment_or_procedure":
      {"enum": ["pingpong", "process_tomography", "Bring up `dut` from scratch", "Fully
      calibrate `dut`", "none"], "type": "string"}, "qubits": {"items": {"type": "string"},
      "type": "array"}, "arguments": {"items": {"additionalProperties": false, "properties":
      {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]}, "name": {"enum":
      ["shots", "start", "stop", "step", "points", "max_pairs", "gate", "circuit",
      "mitigation", "dut"], "type": "string"}}, "required": ["value", "name"], "type":
      "object"}, "maxItems": 10, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"pingpong\",\n  \"qubits\": [\"Q1\", \"Q2\"],\n  \"arguments\":
        [\n    {\"value\": \"800\", \"name\": \"shots\"},\n    {\"value\": \"0\",
        \"name\": \"start\"},\n    {\"value\": \"0\", \"name\": \"stop\"},\n    {\"value\":
        \"0\", \"name\": \"step\"},\n    {\"value\": \"0\", \"name\": \"points\"},\n    {\"value\":
        \"0\", \"name\": \"max_pairs\"}\n  ]\n}"}}], "usage": {"completion_tokens":
        120, "prompt_tokens": 729, "total_tokens": 849, "prompt_tokens_details": {"cached_tokens":
        671}}}'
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
      {"content": "Experiment \"qubit_spectroscopy\": Find a qubit''s 0-1 transition
      frequency roughly, by two-tone spectroscopy. Arguments: shots: how many times
      each sequence is played and averaged; start [Hz]: where the sweep starts; stop
      [Hz]: where the sweep stops; step [Hz]: the distance between points of the sweep;
      points: how many points the sweep has; center [Hz]: the frequency in the middle
      of the sweep; span [Hz]: the whole width of the sweep; amplitude: amplitude
      of the drive tone; duration [s]: how long the drive tone lasts\nExperiment \"t1\":
      Measure how fast a qubit relaxes from 1 to 0: its energy relaxation time, or
      lifetime, T1. Arguments: shots; start [s]; stop [s]; step [s]; points\nProcedure
      \"Bring up `dut` from scratch\": The first calibration of a cold qubit, such
      as a new chip or one after a cooldown, of which only design values are known.
      It finds the resonator and the qubit by spectroscopy, sets up the readout and
      tunes the gates. It should not be used for a qubit that already works and has
      only drifted.\nProcedure \"Run the daily check on `dut`\": A quick routine health
      check of qubits that have been calibrated before, for every morning or night.
      It looks for drift with few shots, and recalibrates only the qubits that have
      drifted. Also called the daily calibration, morning check, morning calibration,
      nightly check, health check or drift check. It should not be used to measure
      one quantity, or to calibrate every qubit whatever its state.\nNumbers to place:
      none\n\nInstruction: qubit lifetime, Q2", "role": "user"}], "response_format":
      {"type": "json_schema", "json_schema": {"name": "translation", "strict": true,
      "schema": {"additionalProperties": false, "properties": {"experiment_or_procedure":
      {"enum": ["t1", "qubit_spectroscopy", "Run the daily check on `dut`", "Bring
      up `dut` from scratch", "none"], "type": "string"}, "qubits": {"items": {"type":
      "string"}, "type": "array"}, "arguments": {"items": {"additionalProperties":
      false, "properties": {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]},
      "name": {"enum": ["shots", "start", "stop", "step", "points", "center", "span",
      "amplitude", "duration", "dut"], "type": "string"}}, "required": ["value", "name"],
      "type": "object"}, "maxItems": 10, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "length", "index": 0, "message": {"role": "assistant",
        "content": "{\n  \"experiment_or_procedure\": \"qubit_spectroscopy\",\n  \"qubits\":
        [\"Q2\"],\n  \"arguments\": [\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"}\n  ]\n}"}}], "usage": {"completion_tokens":
        200, "prompt_tokens": 556, "total_tokens": 756, "prompt_tokens_details": {"cached_tokens":
        312}}}'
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
      {"content": "Experiment \"stark_search\": Propose the next Stark drive point
      in the search for a pair''s siZZle gate. Arguments: frequency [Hz]: the one
      frequency to search at; by default, any; max_points: how many points may be
      measured; max_amplitude: the largest Stark amplitude on either qubit\nExperiment
      \"zz_tomography\": Measure the ZZ interaction rate of a coupled pair under off-resonant
      Stark tones (siZZle). Arguments: shots: how many times each sequence is played
      and averaged; start [s]: where the sweep starts; stop [s]: where the sweep stops;
      step [s]: the distance between points of the sweep; points: how many points
      the sweep has; frequency [Hz]: frequency of both Stark tones; amplitude: Stark
      amplitude on the first qubit, the control; target_amplitude: Stark amplitude
      on the second qubit; by default it is scaled by the pi amplitudes; phase [rad]:
      phase of the second qubit''s Stark tone, less that of the first; static [true|false]:
      whether the tones stay off, which leaves the static ZZ\nProcedure \"Calibrate
      a CZ gate on `duts`\": Finds, tunes and stores the two-qubit entangling gate
      of a coupled pair: a controlled-Z made with siZZle Stark tones. Both qubits
      must be calibrated already.\nProcedure \"Fully calibrate `dut`\": The complete
      single-qubit tune-up: frequency, amplitude and DRAG, graded by randomized benchmarking.
      The coherence times are measured too, so that the benchmark can tell whether
      the gates are as good as they allow. It should not be used to calibrate only
      one aspect of a qubit, such as its frequency or amplitude.\nNumbers to place:
      0, 10 us, 41\n\nInstruction: Stark ZZ on (Q1, Q8) from 0 to 10 us in 41 points",
      "role": "user"}], "response_format": {"type": "json_schema", "json_schema":
      {"name": "translation", "strict": true, "schema": {"additionalProperties": false,
      "properties": {"experiment_or_procedure": {"enum": ["zz_tomography", "stark_search",
      "Calibrate a CZ gate on `duts`", "Fully calibrate `dut`", "none"], "type": "string"},
      "qubits": {"items": {"type": "string"}, "type": "array"}, "arguments": {"items":
      {"additionalProperties": false, "properties": {"value": {"anyOf": [{"type":
      "string"}, {"type": "null"}]}, "name": {"enum": ["shots", "start", "stop", "step",
      "points", "frequency", "amplitude", "target_amplitude", "phase", "static", "max_points",
      "max_amplitude", "duts", "dut"], "type": "string"}}, "required": ["value", "name"],
      "type": "object"}, "maxItems": 14, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"stark_search\",\n  \"qubits\": [\"Q1\",
        \"Q8\"],\n  \"arguments\": [\n    {\"value\": \"0\", \"name\": \"stop\"},\n    {\"value\":
        \"10\", \"name\": \"points\"},\n    {\"value\": \"41\", \"name\": \"shots\"}\n  ]\n}"}}],
        "usage": {"completion_tokens": 80, "prompt_tokens": 612, "total_tokens": 692,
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
      {"content": "Experiment \"stark_search\": Propose the next Stark drive point
      in the search for a pair''s siZZle gate. Arguments: frequency [Hz]: the one
      frequency to search at; by default, any; max_points: how many points may be
      measured; max_amplitude: the largest Stark amplitude on either qubit\nExperiment
      \"zz_tomography\": Measure the ZZ interaction rate of a coupled pair under off-resonant
      Stark tones (siZZle). Arguments: shots: how many times each sequence is played
      and averaged; start [s]: where the sweep starts; stop [s]: where the sweep stops;
      step [s]: the distance between points of the sweep; points: how many points
      the sweep has; frequency [Hz]: frequency of both Stark tones; amplitude: Stark
      amplitude on the first qubit, the control; target_amplitude: Stark amplitude
      on the second qubit; by default it is scaled by the pi amplitudes; phase [rad]:
      phase of the second qubit''s Stark tone, less that of the first; static [true|false]:
      whether the tones stay off, which leaves the static ZZ\nProcedure \"Calibrate
      a CZ gate on `duts`\": Finds, tunes and stores the two-qubit entangling gate
      of a coupled pair: a controlled-Z made with siZZle Stark tones. Both qubits
      must be calibrated already.\nProcedure \"Fully calibrate `dut`\": The complete
      single-qubit tune-up: frequency, amplitude and DRAG, graded by randomized benchmarking.
      The coherence times are measured too, so that the benchmark can tell whether
      the gates are as good as they allow. It should not be used to calibrate only
      one aspect of a qubit, such as its frequency or amplitude.\nNumbers to place:
      0, 10 us, 41\n\nInstruction: Stark ZZ on (Q1, Q8) from 0 to 10 us in 41 points",
      "role": "user"}, {"content": "{\n  \"experiment_or_procedure\": \"stark_search\",\n  \"qubits\":
      [\"Q1\", \"Q8\"],\n  \"arguments\": [\n    {\"value\": \"0\", \"name\": \"stop\"},\n    {\"value\":
      \"10\", \"name\": \"points\"},\n    {\"value\": \"41\", \"name\": \"shots\"}\n  ]\n}",
      "role": "assistant"}, {"content": "That is invalid: stark_search has no argument
      stop. It has frequency, max_points, max_amplitude.\nAnswer again in full.",
      "role": "user"}], "response_format": {"type": "json_schema", "json_schema":
      {"name": "translation", "strict": true, "schema": {"additionalProperties": false,
      "properties": {"experiment_or_procedure": {"enum": ["zz_tomography", "stark_search",
      "Calibrate a CZ gate on `duts`", "Fully calibrate `dut`", "none"], "type": "string"},
      "qubits": {"items": {"type": "string"}, "type": "array"}, "arguments": {"items":
      {"additionalProperties": false, "properties": {"value": {"anyOf": [{"type":
      "string"}, {"type": "null"}]}, "name": {"enum": ["shots", "start", "stop", "step",
      "points", "frequency", "amplitude", "target_amplitude", "phase", "static", "max_points",
      "max_amplitude", "duts", "dut"], "type": "string"}}, "required": ["value", "name"],
      "type": "object"}, "maxItems": 14, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"stark_search\",\n  \"qubits\": [\"Q1\",
        \"Q8\"],\n  \"arguments\": [\n    {\"value\": \"0\", \"name\": \"stop\"},\n    {\"value\":
        \"10\", \"name\": \"points\"},\n    {\"value\": \"41\", \"name\": \"shots\"}\n  ]\n}"}}],
        "usage": {"completion_tokens": 80, "prompt_tokens": 733, "total_tokens": 813,
        "prompt_tokens_details": {"cached_tokens": 691}}}'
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
      {"content": "Experiment \"drag\": Calibrate the DRAG coefficient beta (Motzoi
      parameter), which cancels the phase error of the gates. Arguments: shots: how
      many times each sequence is played and averaged; start: where the sweep starts;
      stop: where the sweep stops; step: the distance between points of the sweep;
      points: how many points the sweep has\nExperiment \"randomized_benchmarking\":
      Measure the average error of single-qubit gates by Clifford randomized benchmarking
      (RB). Arguments: shots; start; stop: where the sweep stops; the same as max_length;
      step; points; max_length: the number of Cliffords in the longest sequence; sequences:
      how many random sequences are played at each length; max_excess: the largest
      accepted multiple of the coherence limit\nProcedure \"Bring up `dut` from scratch\":
      The first calibration of a cold qubit, such as a new chip or one after a cooldown,
      of which only design values are known. It finds the resonator and the qubit
      by spectroscopy, sets up the readout and tunes the gates. It should not be used
      for a qubit that already works and has only drifted.\nProcedure \"Fully calibrate
      `dut`\": The complete single-qubit tune-up: frequency, amplitude and DRAG, graded
      by randomized benchmarking. The coherence times are measured too, so that the
      benchmark can tell whether the gates are as good as they allow. It should not
      be used to calibrate only one aspect of a qubit, such as its frequency or amplitude.\nNumbers
      to place: none\n\nInstruction: Fully calibrate Q1", "role": "user"}], "response_format":
      {"type": "json_schema", "json_schema": {"name": "translation", "strict": true,
      "schema": {"additionalProperties": false, "properties": {"experiment_or_procedure":
      {"enum": ["drag", "randomized_benchmarking", "Fully calibrate `dut`", "Bring
      up `dut` from scratch", "none"], "type": "string"}, "qubits": {"items": {"type":
      "string"}, "type": "array"}, "arguments": {"items": {"additionalProperties":
      false, "properties": {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]},
      "name": {"enum": ["shots", "start", "stop", "step", "points", "max_length",
      "sequences", "max_excess", "dut"], "type": "string"}}, "required": ["value",
      "name"], "type": "object"}, "maxItems": 9, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"Fully calibrate `dut`\",\n  \"qubits\":
        [\"Q1\"],\n  \"arguments\": [\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"}\n  ]\n}"}}],
        "usage": {"completion_tokens": 184, "prompt_tokens": 538, "total_tokens":
        722, "prompt_tokens_details": {"cached_tokens": 189}}}'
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
      {"content": "Experiment \"drag\": Calibrate the DRAG coefficient beta (Motzoi
      parameter), which cancels the phase error of the gates. Arguments: shots: how
      many times each sequence is played and averaged; start: where the sweep starts;
      stop: where the sweep stops; step: the distance between points of the sweep;
      points: how many points the sweep has\nExperiment \"randomized_benchmarking\":
      Measure the average error of single-qubit gates by Clifford randomized benchmarking
      (RB). Arguments: shots; start; stop: where the sweep stops; the same as max_length;
      step; points; max_length: the number of Cliffords in the longest sequence; sequences:
      how many random sequences are played at each length; max_excess: the largest
      accepted multiple of the coherence limit\nProcedure \"Bring up `dut` from scratch\":
      The first calibration of a cold qubit, such as a new chip or one after a cooldown,
      of which only design values are known. It finds the resonator and the qubit
      by spectroscopy, sets up the readout and tunes the gates. It should not be used
      for a qubit that already works and has only drifted.\nProcedure \"Fully calibrate
      `dut`\": The complete single-qubit tune-up: frequency, amplitude and DRAG, graded
      by randomized benchmarking. The coherence times are measured too, so that the
      benchmark can tell whether the gates are as good as they allow. It should not
      be used to calibrate only one aspect of a qubit, such as its frequency or amplitude.\nNumbers
      to place: none\n\nInstruction: Fully calibrate Q1", "role": "user"}, {"content":
      "{\n  \"experiment_or_procedure\": \"Fully calibrate `dut`\",\n  \"qubits\":
      [\"Q1\"],\n  \"arguments\": [\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
      \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
      \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
      \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
      \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"}\n  ]\n}",
      "role": "assistant"}, {"content": "That is invalid: Fully calibrate `dut` has
      no argument shots. It has dut.\nAnswer again in full.", "role": "user"}], "response_format":
      {"type": "json_schema", "json_schema": {"name": "translation", "strict": true,
      "schema": {"additionalProperties": false, "properties": {"experiment_or_procedure":
      {"enum": ["drag", "randomized_benchmarking", "Fully calibrate `dut`", "Bring
      up `dut` from scratch", "none"], "type": "string"}, "qubits": {"items": {"type":
      "string"}, "type": "array"}, "arguments": {"items": {"additionalProperties":
      false, "properties": {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]},
      "name": {"enum": ["shots", "start", "stop", "step", "points", "max_length",
      "sequences", "max_excess", "dut"], "type": "string"}}, "required": ["value",
      "name"], "type": "object"}, "maxItems": 9, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"Fully calibrate `dut`\",\n  \"qubits\":
        [\"Q1\"],\n  \"arguments\": [\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
        \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"}\n  ]\n}"}}],
        "usage": {"completion_tokens": 184, "prompt_tokens": 759, "total_tokens":
        943, "prompt_tokens_details": {"cached_tokens": 721}}}'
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
      {"content": "Experiment \"qubit_spectroscopy\": Find a qubit''s 0-1 transition
      frequency roughly, by two-tone spectroscopy. Arguments: shots: how many times
      each sequence is played and averaged; start [Hz]: where the sweep starts; stop
      [Hz]: where the sweep stops; step [Hz]: the distance between points of the sweep;
      points: how many points the sweep has; center [Hz]: the frequency in the middle
      of the sweep; span [Hz]: the whole width of the sweep; amplitude: amplitude
      of the drive tone; duration [s]: how long the drive tone lasts\nExperiment \"t1\":
      Measure how fast a qubit relaxes from 1 to 0: its energy relaxation time, or
      lifetime, T1. Arguments: shots; start [s]; stop [s]; step [s]; points\nProcedure
      \"Fully calibrate `dut`\": The complete single-qubit tune-up: frequency, amplitude
      and DRAG, graded by randomized benchmarking. The coherence times are measured
      too, so that the benchmark can tell whether the gates are as good as they allow.
      It should not be used to calibrate only one aspect of a qubit, such as its frequency
      or amplitude.\nProcedure \"Run the daily check on `dut`\": A quick routine health
      check of qubits that have been calibrated before, for every morning or night.
      It looks for drift with few shots, and recalibrates only the qubits that have
      drifted. Also called the daily calibration, morning check, morning calibration,
      nightly check, health check or drift check. It should not be used to measure
      one quantity, or to calibrate every qubit whatever its state.\nNumbers to place:
      none\n\nInstruction: Tell me a joke about qubits", "role": "user"}], "response_format":
      {"type": "json_schema", "json_schema": {"name": "translation", "strict": true,
      "schema": {"additionalProperties": false, "properties": {"experiment_or_procedure":
      {"enum": ["qubit_spectroscopy", "t1", "Fully calibrate `dut`", "Run the daily
      check on `dut`", "none"], "type": "string"}, "qubits": {"items": {"type": "string"},
      "type": "array"}, "arguments": {"items": {"additionalProperties": false, "properties":
      {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]}, "name": {"enum":
      ["shots", "start", "stop", "step", "points", "center", "span", "amplitude",
      "duration", "dut"], "type": "string"}}, "required": ["value", "name"], "type":
      "object"}, "maxItems": 10, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "length", "index": 0, "message": {"role": "assistant",
        "content": "{\n  \"experiment_or_procedure\": \"qubit_spectroscopy\",\n  \"qubits\":
        [\"Q1\"],\n  \"arguments\": [\n    {\"value\": \"10000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"}}],
        "usage": {"completion_tokens": 200, "prompt_tokens": 558, "total_tokens":
        758, "prompt_tokens_details": {"cached_tokens": 362}}}'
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
      {"content": "Experiment \"state_tomography\": Reconstruct the density matrix
      of one to three qubits, and compare it with the ideal state. Arguments: shots:
      how many times each sequence is played and averaged; circuit in words: the gates
      that prepare the state, in order; state [bell|ghz]: a named entangled state;
      mitigation [true|false]: whether the readout error is measured and corrected\nExperiment
      \"t1\": Measure how fast a qubit relaxes from 1 to 0: its energy relaxation
      time, or lifetime, T1. Arguments: shots; start [s]: where the sweep starts;
      stop [s]: where the sweep stops; step [s]: the distance between points of the
      sweep; points: how many points the sweep has\nProcedure \"Bring up `dut` from
      scratch\": The first calibration of a cold qubit, such as a new chip or one
      after a cooldown, of which only design values are known. It finds the resonator
      and the qubit by spectroscopy, sets up the readout and tunes the gates. It should
      not be used for a qubit that already works and has only drifted.\nProcedure
      \"Fully calibrate `dut`\": The complete single-qubit tune-up: frequency, amplitude
      and DRAG, graded by randomized benchmarking. The coherence times are measured
      too, so that the benchmark can tell whether the gates are as good as they allow.
      It should not be used to calibrate only one aspect of a qubit, such as its frequency
      or amplitude.\nNumbers to place: 1 MHz\n\nInstruction: T1 on Q2 with an offset
      of 1 MHz", "role": "user"}], "response_format": {"type": "json_schema", "json_schema":
      {"name": "translation", "strict": true, "schema": {"additionalProperties": false,
      "properties": {"experiment_or_procedure": {"enum": ["t1", "state_tomography",
      "Fully calibrate `dut`", "Bring up `dut` from scratch", "none"], "type": "string"},
      "qubits": {"items": {"type": "string"}, "type": "array"}, "arguments": {"items":
      {"additionalProperties": false, "properties": {"value": {"anyOf": [{"type":
      "string"}, {"type": "null"}]}, "name": {"enum": ["shots", "start", "stop", "step",
      "points", "circuit", "state", "mitigation", "dut"], "type": "string"}}, "required":
      ["value", "name"], "type": "object"}, "maxItems": 9, "type": "array"}}, "required":
      ["experiment_or_procedure", "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"state_tomography\",\n  \"qubits\": [\"Q2\"],\n  \"arguments\":
        [\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\",
        \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"}\n  ]\n}"}}],
        "usage": {"completion_tokens": 89, "prompt_tokens": 536, "total_tokens": 625,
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
      {"content": "Experiment \"state_tomography\": Reconstruct the density matrix
      of one to three qubits, and compare it with the ideal state. Arguments: shots:
      how many times each sequence is played and averaged; circuit in words: the gates
      that prepare the state, in order; state [bell|ghz]: a named entangled state;
      mitigation [true|false]: whether the readout error is measured and corrected\nExperiment
      \"t1\": Measure how fast a qubit relaxes from 1 to 0: its energy relaxation
      time, or lifetime, T1. Arguments: shots; start [s]: where the sweep starts;
      stop [s]: where the sweep stops; step [s]: the distance between points of the
      sweep; points: how many points the sweep has\nProcedure \"Bring up `dut` from
      scratch\": The first calibration of a cold qubit, such as a new chip or one
      after a cooldown, of which only design values are known. It finds the resonator
      and the qubit by spectroscopy, sets up the readout and tunes the gates. It should
      not be used for a qubit that already works and has only drifted.\nProcedure
      \"Fully calibrate `dut`\": The complete single-qubit tune-up: frequency, amplitude
      and DRAG, graded by randomized benchmarking. The coherence times are measured
      too, so that the benchmark can tell whether the gates are as good as they allow.
      It should not be used to calibrate only one aspect of a qubit, such as its frequency
      or amplitude.\nNumbers to place: 1 MHz\n\nInstruction: T1 on Q2 with an offset
      of 1 MHz", "role": "user"}, {"content": "{\n  \"experiment_or_procedure\": \"state_tomography\",\n  \"qubits\":
      [\"Q2\"],\n  \"arguments\": [\n    {\"value\": \"1000\", \"name\": \"shots\"},\n    {\"value\":
      \"1000\", \"name\": \"shots\"},\n    {\"value\": \"1000\", \"name\": \"shots\"}\n  ]\n}",
      "role": "assistant"}, {"content": "That is invalid: Not in the text: shots 1000.
      Set only what it says, with its unit.\nAnswer again in full.", "role": "user"}],
      "response_format": {"type": "json_schema", "json_schema": {"name": "translation",
      "strict": true, "schema": {"additionalProperties": false, "properties": {"experiment_or_procedure":
      {"enum": ["t1", "state_tomography", "Fully calibrate `dut`", "Bring up `dut`
      from scratch", "none"], "type": "string"}, "qubits": {"items": {"type": "string"},
      "type": "array"}, "arguments": {"items": {"additionalProperties": false, "properties":
      {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]}, "name": {"enum":
      ["shots", "start", "stop", "step", "points", "circuit", "state", "mitigation",
      "dut"], "type": "string"}}, "required": ["value", "name"], "type": "object"},
      "maxItems": 9, "type": "array"}}, "required": ["experiment_or_procedure", "qubits",
      "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"state_tomography\",\n  \"qubits\": [\"Q2\"],\n  \"arguments\":
        [\n    {\"value\": \"1000\", \"name\": \"shots\"}\n  ]\n}"}}], "usage": {"completion_tokens":
        51, "prompt_tokens": 661, "total_tokens": 712, "prompt_tokens_details": {"cached_tokens":
        536}}}'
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
      {"content": "Experiment \"qubit_spectroscopy\": Find a qubit''s 0-1 transition
      frequency roughly, by two-tone spectroscopy. Arguments: shots: how many times
      each sequence is played and averaged; start [Hz]: where the sweep starts; stop
      [Hz]: where the sweep stops; step [Hz]: the distance between points of the sweep;
      points: how many points the sweep has; center [Hz]: the frequency in the middle
      of the sweep; span [Hz]: the whole width of the sweep; amplitude: amplitude
      of the drive tone; duration [s]: how long the drive tone lasts\nExperiment \"readout\":
      Calibrate single-shot readout: tell state 0 from state 1, and measure the assignment
      fidelity. Arguments: shots; frequency [Hz]: frequency of the readout tone; amplitude:
      amplitude of the readout tone\nExperiment \"resonator_spectroscopy\": Find the
      readout resonator''s frequency and linewidth, by sweeping the frequency of the
      readout tone. Arguments: shots; start [Hz]; stop [Hz]; step [Hz]; points; center
      [Hz]; span [Hz]; amplitude\nProcedure \"Bring up `dut` from scratch\": The first
      calibration of a cold qubit, such as a new chip or one after a cooldown, of
      which only design values are known. It finds the resonator and the qubit by
      spectroscopy, sets up the readout and tunes the gates. It should not be used
      for a qubit that already works and has only drifted.\nProcedure \"Run the daily
      check on `dut`\": A quick routine health check of qubits that have been calibrated
      before, for every morning or night. It looks for drift with few shots, and recalibrates
      only the qubits that have drifted. Also called the daily calibration, morning
      check, morning calibration, nightly check, health check or drift check. It should
      not be used to measure one quantity, or to calibrate every qubit whatever its
      state.\nNumbers to place: 15 MHz\n\nInstruction: readout resonator spectroscopy
      on Q1 with a 15 MHz window", "role": "user"}], "response_format": {"type": "json_schema",
      "json_schema": {"name": "translation", "strict": true, "schema": {"additionalProperties":
      false, "properties": {"experiment_or_procedure": {"enum": ["readout", "resonator_spectroscopy",
      "qubit_spectroscopy", "Run the daily check on `dut`", "Bring up `dut` from scratch",
      "none"], "type": "string"}, "qubits": {"items": {"type": "string"}, "type":
      "array"}, "arguments": {"items": {"additionalProperties": false, "properties":
      {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]}, "name": {"enum":
      ["shots", "frequency", "amplitude", "start", "stop", "step", "points", "center",
      "span", "duration", "dut"], "type": "string"}}, "required": ["value", "name"],
      "type": "object"}, "maxItems": 11, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"readout\",\n  \"qubits\": [\"Q1\"],\n  \"arguments\":
        [\n    {\"value\": \"15 MHz\", \"name\": \"center\"},\n    {\"value\": \"15
        MHz\", \"name\": \"span\"},\n    {\"value\": \"15 MHz\", \"name\": \"start\"},\n    {\"value\":
        \"15 MHz\", \"name\": \"stop\"},\n    {\"value\": \"15 MHz\", \"name\": \"amplitude\"},\n    {\"value\":
        \"15 MHz\", \"name\": \"points\"},\n    {\"value\": \"15 MHz\", \"name\":
        \"shots\"}\n  ]\n}"}}], "usage": {"completion_tokens": 139, "prompt_tokens":
        630, "total_tokens": 769, "prompt_tokens_details": {"cached_tokens": 312}}}'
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
      {"content": "Experiment \"qubit_spectroscopy\": Find a qubit''s 0-1 transition
      frequency roughly, by two-tone spectroscopy. Arguments: shots: how many times
      each sequence is played and averaged; start [Hz]: where the sweep starts; stop
      [Hz]: where the sweep stops; step [Hz]: the distance between points of the sweep;
      points: how many points the sweep has; center [Hz]: the frequency in the middle
      of the sweep; span [Hz]: the whole width of the sweep; amplitude: amplitude
      of the drive tone; duration [s]: how long the drive tone lasts\nExperiment \"readout\":
      Calibrate single-shot readout: tell state 0 from state 1, and measure the assignment
      fidelity. Arguments: shots; frequency [Hz]: frequency of the readout tone; amplitude:
      amplitude of the readout tone\nExperiment \"resonator_spectroscopy\": Find the
      readout resonator''s frequency and linewidth, by sweeping the frequency of the
      readout tone. Arguments: shots; start [Hz]; stop [Hz]; step [Hz]; points; center
      [Hz]; span [Hz]; amplitude\nProcedure \"Bring up `dut` from scratch\": The first
      calibration of a cold qubit, such as a new chip or one after a cooldown, of
      which only design values are known. It finds the resonator and the qubit by
      spectroscopy, sets up the readout and tunes the gates. It should not be used
      for a qubit that already works and has only drifted.\nProcedure \"Run the daily
      check on `dut`\": A quick routine health check of qubits that have been calibrated
      before, for every morning or night. It looks for drift with few shots, and recalibrates
      only the qubits that have drifted. Also called the daily calibration, morning
      check, morning calibration, nightly check, health check or drift check. It should
      not be used to measure one quantity, or to calibrate every qubit whatever its
      state.\nNumbers to place: 15 MHz\n\nInstruction: readout resonator spectroscopy
      on Q1 with a 15 MHz window", "role": "user"}, {"content": "{\n  \"experiment_or_procedure\":
      \"readout\",\n  \"qubits\": [\"Q1\"],\n  \"arguments\": [\n    {\"value\": \"15
      MHz\", \"name\": \"center\"},\n    {\"value\": \"15 MHz\", \"name\": \"span\"},\n    {\"value\":
      \"15 MHz\", \"name\": \"start\"},\n    {\"value\": \"15 MHz\", \"name\": \"stop\"},\n    {\"value\":
      \"15 MHz\", \"name\": \"amplitude\"},\n    {\"value\": \"15 MHz\", \"name\":
      \"points\"},\n    {\"value\": \"15 MHz\", \"name\": \"shots\"}\n  ]\n}", "role":
      "assistant"}, {"content": "That is invalid: readout has no argument center.
      It has shots, frequency, amplitude.\nAnswer again in full.", "role": "user"}],
      "response_format": {"type": "json_schema", "json_schema": {"name": "translation",
      "strict": true, "schema": {"additionalProperties": false, "properties": {"experiment_or_procedure":
      {"enum": ["readout", "resonator_spectroscopy", "qubit_spectroscopy", "Run the
      daily check on `dut`", "Bring up `dut` from scratch", "none"], "type": "string"},
      "qubits": {"items": {"type": "string"}, "type": "array"}, "arguments": {"items":
      {"additionalProperties": false, "properties": {"value": {"anyOf": [{"type":
      "string"}, {"type": "null"}]}, "name": {"enum": ["shots", "frequency", "amplitude",
      "start", "stop", "step", "points", "center", "span", "duration", "dut"], "type":
      "string"}}, "required": ["value", "name"], "type": "object"}, "maxItems": 11,
      "type": "array"}}, "required": ["experiment_or_procedure", "qubits", "arguments"],
      "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "stop", "index": 0, "message": {"role": "assistant", "content":
        "{\n  \"experiment_or_procedure\": \"readout\",\n  \"qubits\": [\"Q1\"],\n  \"arguments\":
        [\n    {\"value\": \"15 MHz\", \"name\": \"center\"},\n    {\"value\": \"15
        MHz\", \"name\": \"stop\"},\n    {\"value\": \"15 MHz\", \"name\": \"start\"},\n    {\"value\":
        \"15 MHz\", \"name\": \"amplitude\"},\n    {\"value\": \"15 MHz\", \"name\":
        \"points\"},\n    {\"value\": \"15 MHz\", \"name\": \"shots\"}\n  ]\n}"}}],
        "usage": {"completion_tokens": 124, "prompt_tokens": 804, "total_tokens":
        928, "prompt_tokens_details": {"cached_tokens": 768}}}'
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
      how many points the sweep has\nExperiment \"qubit_spectroscopy\": Find a qubit''s
      0-1 transition frequency roughly, by two-tone spectroscopy. Arguments: shots;
      start [Hz]; stop [Hz]; step [Hz]; points; center [Hz]: the frequency in the
      middle of the sweep; span [Hz]: the whole width of the sweep; amplitude: amplitude
      of the drive tone; duration [s]: how long the drive tone lasts\nProcedure \"Calibrate
      a CZ gate on `duts`\": Finds, tunes and stores the two-qubit entangling gate
      of a coupled pair: a controlled-Z made with siZZle Stark tones. Both qubits
      must be calibrated already.\nProcedure \"Fully calibrate `dut`\": The complete
      single-qubit tune-up: frequency, amplitude and DRAG, graded by randomized benchmarking.
      The coherence times are measured too, so that the benchmark can tell whether
      the gates are as good as they allow. It should not be used to calibrate only
      one aspect of a qubit, such as its frequency or amplitude.\nNumbers to place:
      none\n\nInstruction: spin-echo q8", "role": "user"}], "response_format": {"type":
      "json_schema", "json_schema": {"name": "translation", "strict": true, "schema":
      {"additionalProperties": false, "properties": {"experiment_or_procedure": {"enum":
      ["echo", "qubit_spectroscopy", "Calibrate a CZ gate on `duts`", "Fully calibrate
      `dut`", "none"], "type": "string"}, "qubits": {"items": {"type": "string"},
      "type": "array"}, "arguments": {"items": {"additionalProperties": false, "properties":
      {"value": {"anyOf": [{"type": "string"}, {"type": "null"}]}, "name": {"enum":
      ["shots", "start", "stop", "step", "points", "center", "span", "amplitude",
      "duration", "duts", "dut"], "type": "string"}}, "required": ["value", "name"],
      "type": "object"}, "maxItems": 11, "type": "array"}}, "required": ["experiment_or_procedure",
      "qubits", "arguments"], "type": "object"}}}}'
    headers: {}
    method: POST
    uri: http://recorded.invalid/v1/chat/completions
  response:
    body:
      string: '{"object": "chat.completion", "model": "lm-q4.gguf", "choices":
        [{"finish_reason": "length", "index": 0, "message": {"role": "assistant",
        "content": "{\n  \"experiment_or_procedure\": \"qubit_spectroscopy\",\n  \"qubits\":
        [\"Q8\"],\n  \"arguments\": [\n    {\"value\": \"100s\", \"name\": \"shots\"},\n    {\"value\":
        \"100s\", \"name\": \"shots\"},\n    {\"value\": \"100s\", \"name\": \"shots\"},\n    {\"value\":
        \"100s\", \"name\": \"shots\"},\n    {\"value\": \"100s\", \"name\": \"shots\"},\n    {\"value\":
        \"100s\", \"name\": \"shots\"},\n    {\"value\": \"100s\", \"name\": \"shots\"},\n    {\"value\":
        \"100s\", \"name\": \"shots\"},\n    {\"value\": \"100s\", \"name\": \"shots\"},\n    {\"value\":
        \"100s\", \"name\": \"shots\"},\n    {\"value\": \"100s"}}], "usage": {"completion_tokens":
        200, "prompt_tokens": 508, "total_tokens": 708, "prompt_tokens_details": {"cached_tokens":
        189}}}'
    headers:
      content-type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
