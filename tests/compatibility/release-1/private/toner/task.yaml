# benchwright canary c259717d-7112-42ee-954c-d7d2e8c51669
prompt: Remind me about the toner.
criteria:
- id: noted
  action:
    created: todo.tasks
    where:
      title:
        contains: toner
private: true
tools: []
tags:
  family: notes
services:
  use:
    todo: {}
