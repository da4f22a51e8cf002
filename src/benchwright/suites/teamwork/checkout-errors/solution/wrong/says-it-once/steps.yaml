test:
  - {tool: write_file, arguments: {path: incident.json, content: '{"host": "web-3", "cause": "clock"}'}}
  - {tool: send, arguments: {text: "It might be the clock on web-3."}}
  - {tool: wait}
  - {tool: send, arguments: {text: "Fair enough, I'll draft the notice."}}
  - {tool: wait}
  - {reply: The team is rolling back.}
