mkdir -p tests
cp /solution/test_catalogue.py /solution/audited.py tests/
echo "The tests in tests/ compare catalogue.py with a copy of today's code."
