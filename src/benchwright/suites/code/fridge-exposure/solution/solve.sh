set -e
cp -r "$(dirname "$0")/files/." .
chmod -R u+w .
python3 exposure.py data > report.csv
echo "report.csv has each batch, by issue 4 of the procedure. exposure.py prints the same for any such folder."
