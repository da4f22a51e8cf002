prompt: The last few search results never show up when they only fill part of a page. Fix page_count in paging.py.
tags: {family: code, difficulty: medium}
criteria:
  - {id: hidden-tests, script: {run: python3 /grading/check.py}}
