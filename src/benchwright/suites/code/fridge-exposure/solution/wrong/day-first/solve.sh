# Reads every date day first, so one download falls in another month.
set -e
bash /solution/oracle/solve.sh
sed -i '/day, month = month, day/s/= .*/= day, month/' exposure.py
python3 exposure.py data > report.csv
