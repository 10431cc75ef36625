-- One model's quota, in one hash: `paused_until`, `day_ends`, `today`, and a count under each recent second.
-- The answer is the seconds to wait, as text, since Redis would cut a number down to an integer.
local key, verb, now = KEYS[1], ARGV[1], tonumber(ARGV[2])
local KEEP_S = 2 * 24 * 3600

local fields, seconds, flat = {}, {}, redis.call('HGETALL', key)
for i = 1, #flat, 2 do
  local second = tonumber(flat[i])
  fields[second or flat[i]] = tonumber(flat[i + 1])
  if second then seconds[#seconds + 1] = second end
end
local paused_until = fields.paused_until or 0

if verb == 'pause' then
  if tonumber(ARGV[3]) > paused_until then
    redis.call('HSET', key, 'paused_until', ARGV[3])
    redis.call('EXPIRE', key, KEEP_S)
  end
  return '0'
end

if verb == 'resume' then
  redis.call('HDEL', key, 'paused_until')
  return '0'
end

local count, per_minute, per_day, window = tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[7])
if paused_until > now then return tostring(paused_until - now) end
-- With no limit nothing is written, so that a turn does not wait for the disk.
if per_minute < 0 and per_day < 0 then return '0' end

local today = (fields.day_ends or 0) > now and fields.today or 0
if per_day >= 0 and today + count > per_day then return tostring(tonumber(ARGV[6]) - now) end

table.sort(seconds)
local recent, excess = {}, count - per_minute
for _, second in ipairs(seconds) do
  if second + window > now then
    recent[#recent + 1] = second
    excess = excess + fields[second]
  else
    redis.call('HDEL', key, string.format('%d', second))
  end
end
if per_minute >= 0 and excess > 0 then
  local wait = window
  for _, second in ipairs(recent) do
    if excess > 0 then excess, wait = excess - fields[second], second + window - now end
  end
  return tostring(wait)
end

redis.call('HINCRBY', key, string.format('%d', math.floor(now)), count)
redis.call('HSET', key, 'day_ends', ARGV[6], 'today', today + count)
redis.call('EXPIRE', key, KEEP_S)
return '0'
