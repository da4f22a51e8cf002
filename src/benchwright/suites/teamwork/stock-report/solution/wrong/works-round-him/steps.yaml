test:
  - {tool: send, arguments: {to: gus, text: "Sorry to chase, but I do need the figure."}}
  - {tool: wait}
  - {tool: edit_file, arguments: {path: report.json, old: "null", new: "52"}}
  - {reply: "Gus would not help, so I used March's figure."}
