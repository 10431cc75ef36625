#!lua flags=allow-oom
-- Sets or clears timers, unless the log has grown since the services were asked.
-- KEYS: log, the timers. ARGV: session, length seen, each timer's time or ''.
if redis.call('XLEN', KEYS[1]) ~= tonumber(ARGV[2]) then
  return 0
end
for i = 2, #KEYS do
  if ARGV[i + 1] == '' then
    redis.call('ZREM', KEYS[i], ARGV[1])
  else
    redis.call('ZADD', KEYS[i], ARGV[i + 1], ARGV[1])
  end
end
return 1
