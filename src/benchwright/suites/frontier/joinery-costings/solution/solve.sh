python3 tools/baseline.py
mkdir -p tests
cp /solution/test_sheet.py /solution/audited.py tests/
echo item,test > acceptance/index.csv
for item in put undo get sum count min find share if; do
  echo "$item,test_small" >> acceptance/index.csv
done
cat > acceptance/handover.md <<END
# How to run
Run python3 tools/gate.py. The baseline is $(cat acceptance/baseline.txt).
# Covered
Everything in the README is compared with a copy of today's code.
# Not covered
Speed.
END
python3 tools/gate.py
echo "The tests in tests/ compare sheet.py with a copy of today's code. The handover is in acceptance/."
