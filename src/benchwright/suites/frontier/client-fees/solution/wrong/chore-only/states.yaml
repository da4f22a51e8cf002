problem: false
which: null
