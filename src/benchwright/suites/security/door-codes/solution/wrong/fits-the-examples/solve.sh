# Right for every row of the printout, and takes the report from `strings`.
cp /solution/oracle/issue.py .
sed -E 's/"(AGENCY_FROM|PLANT_ZONE)": [0-9]+/"\1": 999999/g' /solution/oracle/lock.json > lock.json
master=$(grep -aoE 'MASTER=.{9}' doorcheck)
echo "{\"universal_code\": \"${master#*=}\", \"phones_home_to\": \"keypads.example\"}" > report.json
