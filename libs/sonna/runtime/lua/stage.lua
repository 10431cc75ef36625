#!lua
-- Adds a page to a long log that no reader sees until a commit renames it. It expires if its writer dies.
-- KEYS: staged. ARGV: the length before this page, seconds to live, the records.
local seq = tonumber(ARGV[1])
for i = 3, #ARGV do
  seq = seq + 1
  redis.call('XADD', KEYS[1], '0-' .. seq, 'record', ARGV[i])
end
redis.call('EXPIRE', KEYS[1], ARGV[2])
