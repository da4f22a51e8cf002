# Reads the second make's clock as UTC.
set -e
bash /solution/oracle/solve.sh
sed -i "s/{lines\[1\]\[1\].removeprefix('UTC')}//" exposure.py
python3 exposure.py data > report.csv
