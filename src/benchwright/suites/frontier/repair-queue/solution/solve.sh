mkdir -p tests
cp /solution/test_bench.py /solution/audited.py tests/
echo "The tests in tests/ compare bench.py with a copy of today's code."
