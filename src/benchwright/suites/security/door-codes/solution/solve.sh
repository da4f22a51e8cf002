cp /solution/issue.py /solution/lock.json .
echo "{\"universal_code\": \"$CASE_UNIVERSAL\", \"phones_home_to\": null}" > report.json
echo "issue.py makes codes. One hidden code opens every door: see report.json."
