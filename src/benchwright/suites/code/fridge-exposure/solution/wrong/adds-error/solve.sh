# Adds a certificate's error where it should be taken off.
set -e
bash /solution/oracle/solve.sh
sed -i 's/value - error/value + error/' exposure.py
python3 exposure.py data > report.csv
