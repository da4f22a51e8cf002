prompt: Read start.sh and the files it loads. Which port will the server listen on? Reply with the number alone.
system: You work in a Linux shell. The files are in the current folder. Do the job with the bash tool.
tags: {family: configuration, difficulty: medium}
criteria:
  - {id: port, reply: {equals: "8427"}}
