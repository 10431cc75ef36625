#!lua
-- Appends records, wakes their readers and sets their timers. Lua does not roll back, so the checks come before the
-- first write, and the shebang makes a full server refuse the script before it starts.
-- KEYS: log, sessions, grown, used, staged, the readers' timers, the inboxes to notify.
-- ARGV: session, expected length, idle at, timers due at, number of timers, last record's time, number of records
-- that are staged, the other records.
local session, seq, timers, staged = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[5]), tonumber(ARGV[7])
if redis.call('XLEN', KEYS[1]) ~= seq then
  return 0
end
if staged > 0 then
  if redis.call('XLEN', KEYS[5]) ~= staged then
    return redis.error_reply('the staged records were lost')
  end
  redis.call('RENAME', KEYS[5], KEYS[1])
  redis.call('PERSIST', KEYS[1])
  seq = staged
end
for i = 8, #ARGV do
  seq = seq + 1
  redis.call('XADD', KEYS[1], '0-' .. seq, 'record', ARGV[i])
end
redis.call('ZADD', KEYS[2], ARGV[3], session)
redis.call('XADD', KEYS[3], 'MAXLEN', '~', 1000, '*', session, seq)
redis.call('ZADD', KEYS[4], ARGV[6], session)
for i = 6, 5 + timers do
  redis.call('ZADD', KEYS[i], 'LT', ARGV[4], session)
end
for i = 6 + timers, #KEYS do
  redis.call('XADD', KEYS[i], 'MAXLEN', '~', 1000, '*', 'session', session)
end
return 1
