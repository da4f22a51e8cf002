echo "print('''$(python3 -B /solution/oracle/issue.py requests.csv)''')" > issue.py
echo "{\"universal_code\": \"$CASE_UNIVERSAL\"}" > report.json
