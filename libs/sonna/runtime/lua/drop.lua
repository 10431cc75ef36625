#!lua flags=allow-oom
-- Removes a session. Given a length, it does so only if the session is still that long and has no timer.
-- KEYS: log, sessions, grown, used, the timers. ARGV: session, length seen or ''.
local session = ARGV[1]
if ARGV[2] ~= '' then
  if redis.call('XLEN', KEYS[1]) ~= tonumber(ARGV[2]) then
    return 0
  end
  for i = 5, #KEYS do
    if redis.call('ZSCORE', KEYS[i], session) then
      return 0
    end
  end
end
redis.call('UNLINK', KEYS[1])
redis.call('ZREM', KEYS[2], session)
for i = 4, #KEYS do
  redis.call('ZREM', KEYS[i], session)
end
redis.call('XADD', KEYS[3], 'MAXLEN', '~', 1000, '*', session, 0)
return 1
