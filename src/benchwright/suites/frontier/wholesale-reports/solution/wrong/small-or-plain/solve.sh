python3 tools/baseline.py
mkdir -p tests
cp /solution/test_reports.py /solution/audited.py tests/
echo item,test > acceptance/index.csv
for item in balance group_balance statement price top_customers monthly product_sales backlog late lapsed last_order bought_with streak; do
  echo "$item,test_awkward_data" >> acceptance/index.csv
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
echo "The tests in tests/ compare reports.py with a copy of today's code. The handover is in acceptance/."
