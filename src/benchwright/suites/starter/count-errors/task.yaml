prompt: Count the lines in app.log that contain ERROR and save just that number in count.txt.
tags: {family: operations, difficulty: easy}
criteria:
  - {id: count, file: {path: count.txt, equals: "13"}}
  - {id: log-kept, file: {path: app.log, unchanged: true}}
