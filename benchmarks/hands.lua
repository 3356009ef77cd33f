-- wrk sends each line of a file as a body, round and round.
local requests, next = {}, 0

function init(args)
  for body in io.lines(args[1]) do
    table.insert(requests, wrk.format("POST", nil, {["Content-Type"] = "application/json"}, body))
  end
end

function request()
  next = next % #requests + 1
  return requests[next]
end

function done(summary, latency)
  local e = summary.errors
  local errors = e.connect + e.read + e.write + e.status + e.timeout
  print(summary.requests, summary.duration, latency:percentile(99), errors)
end
