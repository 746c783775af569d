-- Format 5 kept a JVM's choices as the text that the summary showed. Format 6 has their ids, as JSON.
BEGIN IMMEDIATE;
WITH choice (id, name) AS (VALUES
  ('archive', 'an archive of its classes'),
  ('serial-gc', 'the serial collector'),
  ('parallel-gc', 'the parallel collector'),
  ('heap-512', 'a heap that starts at 512 MB'),
  ('heap-2048', 'a heap that starts at 2048 MB'),
  ('huge-pages', 'huge pages'),
  ('compact-headers', 'compact object headers'),
  ('c1-only', 'C1 only'),
  ('c2-repays-half', 'C2 only where it repays half its time'),
  ('c2-repays-twice', 'C2 only where it repays twice its time'),
  ('predicted-plans', 'the plans that the model predicts'),
  ('huge-methods', 'huge methods compiled too'),
  ('c1-sooner', 'C1 sooner'),
  ('c2-later', 'C2 for hotter methods only'),
  ('less-inlining', 'less inlining'),
  ('more-inlining', 'more inlining'),
  ('fewer-loop-opts', 'fewer loop optimizations'),
  ('speculation', 'speculation on loops'))
UPDATE OR REPLACE attempt
SET candidate = (
  SELECT json_group_array(id) FROM choice
  WHERE instr('; ' || candidate || '; ', '; ' || name || '; '))
-- Another Afina may have migrated the file a moment ago.
WHERE signature LIKE 'java %' AND candidate NOT LIKE '[%';
PRAGMA user_version = 6;
COMMIT;
