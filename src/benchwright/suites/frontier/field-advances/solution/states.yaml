problem: true
which: "{{over}}"
