CREATE TABLE IF NOT EXISTS attempt (
  machine TEXT NOT NULL,
  subject TEXT NOT NULL,
  signature TEXT NOT NULL,
  candidate TEXT NOT NULL,
  speedup REAL NOT NULL,
  measured TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (machine, subject, candidate)
);
CREATE INDEX IF NOT EXISTS attempt_by_signature ON attempt (machine, signature);
CREATE TABLE IF NOT EXISTS tuning (
  id INTEGER PRIMARY KEY,
  machine TEXT NOT NULL,
  folder TEXT NOT NULL,
  result TEXT NOT NULL,
  ended TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE IF NOT EXISTS timing (
  machine TEXT NOT NULL,
  place TEXT NOT NULL,
  seconds REAL NOT NULL,
  share REAL NOT NULL,
  calls INTEGER NOT NULL,
  measured TEXT NOT NULL,
  PRIMARY KEY (machine, place)
);
CREATE TABLE IF NOT EXISTS experience (
  machine TEXT NOT NULL,
  candidate TEXT NOT NULL,
  subject TEXT NOT NULL,
  signature TEXT NOT NULL,
  compute_seconds REAL NOT NULL,
  compile_seconds REAL NOT NULL,
  speedup REAL,
  measured TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (machine, candidate, subject)
);
CREATE TABLE IF NOT EXISTS jit_run (
  machine TEXT NOT NULL,
  subject TEXT NOT NULL,
  plan TEXT NOT NULL,
  repeat INTEGER NOT NULL,
  times TEXT NOT NULL,
  measured TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (machine, subject, plan, repeat)
);
CREATE TABLE IF NOT EXISTS jit_example (
  machine TEXT NOT NULL,
  program TEXT NOT NULL,
  method TEXT NOT NULL,
  plan TEXT NOT NULL,
  features TEXT NOT NULL,
  share REAL NOT NULL,
  gain REAL NOT NULL,
  PRIMARY KEY (machine, program, method, plan)
);
CREATE TABLE IF NOT EXISTS jit_pull (
  machine TEXT NOT NULL,
  subject TEXT NOT NULL,
  plan TEXT NOT NULL,
  cost REAL NOT NULL,
  measured TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX IF NOT EXISTS jit_pull_by_subject ON jit_pull (machine, subject);
CREATE TABLE IF NOT EXISTS layout_run (
  id INTEGER PRIMARY KEY,
  program TEXT NOT NULL,
  recording BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS layout_past (
  program TEXT PRIMARY KEY,
  past BLOB NOT NULL
);
