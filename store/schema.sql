-- Suits SQLite and PostgreSQL alike, once {serial} is filled in. Columns marked JSON hold JSON text.

CREATE TABLE runs (
    id {serial},
    device TEXT NOT NULL,
    number INTEGER NOT NULL,  -- counts the device's runs, and seeds a simulator's noise
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    holder TEXT NOT NULL,
    request TEXT NOT NULL DEFAULT '',  -- "pause" or "stop", from another process
    started DOUBLE PRECISION NOT NULL,
    wall_seconds DOUBLE PRECISION NOT NULL DEFAULT 0,
    last_change BIGINT NOT NULL,  -- the newest row of history that the run knows of
    outcome TEXT NOT NULL DEFAULT '{}',  -- JSON
    UNIQUE (device, number)
);

-- The large parts of a run, kept apart so that listing runs does not read them.
CREATE TABLE run_details (
    run BIGINT PRIMARY KEY REFERENCES runs (id),
    plan TEXT NOT NULL,  -- JSON
    setup TEXT NOT NULL,  -- JSON
    parameters TEXT,  -- JSON
    truth TEXT  -- JSON
);

CREATE TABLE steps (
    run BIGINT NOT NULL REFERENCES runs (id),
    number INTEGER NOT NULL,
    target TEXT NOT NULL,
    shots BIGINT NOT NULL,
    device_seconds DOUBLE PRECISION NOT NULL,
    call TEXT NOT NULL,  -- JSON
    verdict TEXT,  -- JSON
    settled INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (run, number)
);
CREATE INDEX steps_by_target ON steps (run, target, number);

CREATE TABLE step_data (
    run BIGINT NOT NULL,
    number INTEGER NOT NULL,
    parameters TEXT NOT NULL,  -- JSON: what was stored when the step began
    raw BYTEA NOT NULL,  -- NumPy's .npz
    plot BYTEA,  -- JSON, compressed by zlib
    PRIMARY KEY (run, number)
);

CREATE TABLE devices (device TEXT PRIMARY KEY);

CREATE TABLE parameters (
    device TEXT NOT NULL,
    target TEXT NOT NULL,
    name TEXT NOT NULL,
    value DOUBLE PRECISION NOT NULL,
    unit TEXT NOT NULL,
    position BIGINT NOT NULL,  -- its first row of history, which keeps the order of listing
    PRIMARY KEY (device, target, name)
);

CREATE TABLE history (
    id {serial},
    device TEXT NOT NULL,
    target TEXT NOT NULL,
    name TEXT NOT NULL,
    old DOUBLE PRECISION,
    new DOUBLE PRECISION,
    unit TEXT NOT NULL,
    time DOUBLE PRECISION NOT NULL,
    cause TEXT NOT NULL,
    run BIGINT,
    step INTEGER
);
CREATE INDEX history_by_device ON history (device, id);
CREATE INDEX history_by_run ON history (run, id);

CREATE TABLE questions (
    run BIGINT NOT NULL REFERENCES runs (id),
    id TEXT NOT NULL,
    position INTEGER NOT NULL,
    answer TEXT,  -- JSON
    PRIMARY KEY (run, id)
);

CREATE TABLE model_calls (
    run BIGINT NOT NULL REFERENCES runs (id),
    role TEXT NOT NULL,
    input_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    cost_usd DOUBLE PRECISION  -- NULL when the price is unknown
);
CREATE INDEX model_calls_by_run ON model_calls (run);

CREATE TABLE model_cache (key TEXT PRIMARY KEY, answer TEXT NOT NULL)
